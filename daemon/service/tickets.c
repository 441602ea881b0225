#include "service/tickets.h"

static Ticket *ticket_at(const GArray *tickets, guint index)
{
    return &g_array_index(tickets, Ticket, index);
}

static void merge(Ticket *sum, const Ticket *part)
{
    sum->first = sum->first ? MIN(sum->first, part->first) : part->first;
    sum->last = MAX(sum->last, part->last);
    sum->causes |= part->causes;
    sum->force |= part->force;
}

/* Merging keeps the list short while a job is stuck and its schedule goes on. */
void tickets_add(JobState *state, Ticket ticket)
{
    for (guint i = 0; i < state->tickets->len; i++) {
        Ticket *held = ticket_at(state->tickets, i);
        if (!held->running && held->waiter == ticket.waiter && held->causes == ticket.causes) {
            merge(held, &ticket);
            return;
        }
    }
    g_array_append_val(state->tickets, ticket);
}

static gboolean holds_request(const GArray *tickets, guint64 serial)
{
    for (guint i = 0; i < tickets->len; i++)
        if (ticket_at(tickets, i)->first <= serial && serial <= ticket_at(tickets, i)->last)
            return TRUE;
    return FALSE;
}

static gboolean is_ready(const JobState *state, const Ticket *ticket)
{
    for (guint i = 0; i < state->ancestors->len; i++) {
        const JobState *ancestor = state->ancestors->pdata[i];
        if (holds_request(ancestor->tickets, ticket->first))
            return FALSE;
    }
    return !ticket->running;
}

guint64 tickets_oldest_ready(const JobState *state)
{
    Ticket sum = {0};
    for (guint i = 0; i < state->tickets->len; i++)
        if (is_ready(state, ticket_at(state->tickets, i)))
            merge(&sum, ticket_at(state->tickets, i));
    return sum.first;
}

Ticket tickets_start(JobState *state)
{
    Ticket sum = {0};
    for (guint i = 0; i < state->tickets->len; i++) {
        Ticket *ticket = ticket_at(state->tickets, i);
        if (is_ready(state, ticket)) {
            merge(&sum, ticket);
            ticket->running = TRUE;
        }
    }
    return sum;
}

static GArray *take(JobState *state, gboolean running, const GArray *joint_with)
{
    GArray *taken = g_array_new(FALSE, FALSE, sizeof(Ticket));
    for (guint i = 0; i < state->tickets->len;) {
        Ticket *ticket = ticket_at(state->tickets, i);
        if (ticket->running == running && (!joint_with || holds_request(joint_with, ticket->first))) {
            g_array_append_val(taken, *ticket);
            g_array_remove_index(state->tickets, i);
        } else {
            i++;
        }
    }
    return taken;
}

GArray *tickets_take_running(JobState *state)
{
    return take(state, TRUE, NULL);
}

GArray *tickets_take_waiting(JobState *state)
{
    return take(state, FALSE, NULL);
}

GArray *tickets_take_joint(JobState *state, const GArray *others)
{
    return take(state, FALSE, others);
}
