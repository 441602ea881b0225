/* Decides what runs when. Pure: it is told the time and each task's outcome, and starts nothing itself. */
#pragma once

#include "service/job_state.h"

/* Called once for each job of a request that has a waiter. */
typedef void (*SchedulerAnswer)(guint64 waiter, const TaskOutcome *outcome, void *data);

typedef struct {
    GPtrArray *jobs; /* of JobState, each after those that it depends on */
    guint workers;
    guint64 serial; /* of the newest request */
    gboolean stopping;
    SchedulerAnswer answer;
    void *answer_data;
} Scheduler;

Scheduler *scheduler_new(SchedulerAnswer answer, void *data);
void scheduler_free(Scheduler *scheduler);

/* `jobs` are in dependency order, and must last until the next call. `definitions` has a text for each. */
void scheduler_configure(Scheduler *scheduler, const GPtrArray *jobs, GStrv definitions, guint workers,
                         Instant now);

JobState *scheduler_find(const Scheduler *scheduler, const char *name);

/* Asks for one joint run of `jobs`, an array of Job. `waiter` may be 0. */
void scheduler_request(Scheduler *scheduler, const GPtrArray *jobs, Cause cause, gboolean force,
                       guint64 waiter);

/* A job whose `task` is to start now, or NULL. Each must be followed by scheduler_finish. */
JobState *scheduler_next(Scheduler *scheduler, Instant now, Task *task);

/* Frees `state` if a reload has removed its job. */
void scheduler_finish(Scheduler *scheduler, JobState *state, const TaskOutcome *outcome, Instant now);

/* On the steady clock: when to ask scheduler_next again if nothing else happens. */
Micros scheduler_wake_time(const Scheduler *scheduler, Instant now);

/* Passes on the news that the job was just paused or resumed in the database. */
void scheduler_set_paused(Scheduler *scheduler, JobState *state, gboolean paused, Instant now);

/* Nothing starts from now on, and queued runs are answered as failed. */
void scheduler_stop(Scheduler *scheduler);
