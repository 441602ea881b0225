#include "service/dispatch.h"

#include "service/tickets.h"

/* Probes have places of their own, so that long runs never keep a change from being noticed. */
enum { PROBES_AT_ONCE = 8 };

/* A frozen database looks just like a slow one. So a worker that has been busy for this long takes up room
   only for jobs on its own connections, and no database can starve the jobs of another. */
static Micros counts_for_all_until(const JobState *busy)
{
    return busy->busy_since + (busy->activity == ACTIVITY_RUNNING ? 15 : 1) * G_TIME_SPAN_SECOND;
}

static GPtrArray *jobs_busy_with(const GPtrArray *jobs, Activity activity)
{
    GPtrArray *busy = g_ptr_array_new();
    for (guint i = 0; i < jobs->len; i++)
        if (((JobState *)jobs->pdata[i])->activity == activity)
            g_ptr_array_add(busy, jobs->pdata[i]);
    return busy;
}

static gboolean has_room(const JobState *state, const GPtrArray *busy, guint places, Instant now)
{
    guint taken = 0;
    for (guint i = 0; i < busy->len; i++) {
        const JobState *other = busy->pdata[i];
        taken += now.steady < counts_for_all_until(other) || g_str_equal(other->databases, state->databases);
    }
    return taken < places;
}

JobState *dispatch_next_run(const GPtrArray *jobs, guint workers, Instant now)
{
    g_autoptr(GPtrArray) busy = jobs_busy_with(jobs, ACTIVITY_RUNNING);
    JobState *next = NULL;
    guint64 oldest = G_MAXUINT64;
    for (guint i = 0; i < jobs->len; i++) {
        JobState *state = jobs->pdata[i];
        guint64 serial = state->activity == ACTIVITY_IDLE ? tickets_oldest_ready(state) : 0;
        if (serial && serial < oldest && has_room(state, busy, workers, now)) {
            next = state;
            oldest = serial;
        }
    }
    return next;
}

JobState *dispatch_next_probe(const GPtrArray *jobs, Instant now)
{
    g_autoptr(GPtrArray) busy = jobs_busy_with(jobs, ACTIVITY_PROBING);
    JobState *next = NULL;
    for (guint i = 0; i < jobs->len; i++) {
        JobState *state = jobs->pdata[i];
        Micros due = state->times.probe_at;
        if (state->activity == ACTIVITY_IDLE && due <= now.steady && (!next || due < next->times.probe_at)
            && !tickets_oldest_ready(state) && has_room(state, busy, PROBES_AT_ONCE, now))
            next = state;
    }
    return next;
}

Micros dispatch_next_change(const JobState *state, Instant now)
{
    Micros change = state->activity == ACTIVITY_IDLE ? state->times.probe_at : counts_for_all_until(state);
    return change > now.steady ? change : MICROS_MAX;
}
