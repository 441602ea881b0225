#include "service/job_state.h"

#include "service/tickets.h"

JobState *job_state_new(const char *name)
{
    JobState *state = g_new0(JobState, 1);
    state->name = g_strdup(name);
    state->ancestors = g_ptr_array_new();
    state->tickets = g_array_new(FALSE, FALSE, sizeof(Ticket));
    return state;
}

void job_state_free(JobState *state)
{
    g_free(state->name);
    g_free(state->definition);
    g_free(state->databases);
    g_ptr_array_unref(state->ancestors);
    timetable_clear(&state->times);
    g_array_unref(state->tickets);
    run_result_clear(&state->record.last);
    g_free(state->record.probe_fault);
    g_free(state);
}

void job_state_define(JobState *state, const Job *job, const char *definition, Instant now)
{
    state->job = state->times.job = job;
    if (g_strcmp0(definition, state->definition) == 0)
        return;
    g_free(state->definition);
    state->definition = g_strdup(definition);
    GString *databases = g_string_new(job->connection->name);
    for (guint i = 0; job_source_at(job, i); i++)
        if (job_source_at(job, i)->connection)
            g_string_append_printf(databases, "\n%s", job_source_at(job, i)->connection->name);
    g_free(state->databases);
    state->databases = g_string_free(databases, FALSE);

    gboolean paused = state->times.paused;
    timetable_clear(&state->times);
    timetable_init(&state->times, job, now);
    state->times.paused = paused;
    state->redefined_meanwhile = state->activity != ACTIVITY_IDLE;
    /* The new settings may well be the cure. */
    if (state->record.last.error)
        state->times.retry_at = now.steady;
}

gboolean job_state_follows(const JobState *state, const JobState *other)
{
    return state->job && state->job->depends_on
        && g_strv_contains((const char *const *)state->job->depends_on, other->name);
}

gboolean job_state_is_failing(const JobState *state)
{
    RunStatus status = state->record.last.status;
    return state->record.probe_fault || status == RUN_FAILED || status == RUN_REFUSED;
}
