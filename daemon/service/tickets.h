/* Runs that are wanted, and the order that depends_on gives them.

   A request takes a serial number and gives a ticket to each of its jobs. A ticket is ready when no ancestor
   of its job still holds one of the same request. A run serves all the ready tickets of its job, so any
   number of requests that come during a run queue just one more. */
#pragma once

#include "service/job_state.h"

typedef struct {
    guint64 first, last; /* the serial numbers of the requests that were merged into it */
    Cause causes;
    gboolean force;
    guint64 waiter; /* who wants the result, or 0 */
    gboolean running;
} Ticket;

void tickets_add(JobState *state, Ticket ticket);

/* The serial number of the oldest ready ticket, or 0. */
guint64 tickets_oldest_ready(const JobState *state);

/* Marks the ready tickets as running, and returns their sum. */
Ticket tickets_start(JobState *state);

/* Each removes tickets and returns them, in an array of Ticket. */
GArray *tickets_take_running(JobState *state);
GArray *tickets_take_waiting(JobState *state);

/* The waiting ones that share a request with one of `others`. */
GArray *tickets_take_joint(JobState *state, const GArray *others);
