#include "service/status.h"

#include "base/duration.h"

static const char *state_name(const JobState *state)
{
    if (state->activity == ACTIVITY_RUNNING)
        return "running";
    if (state->tickets->len)
        return "queued";
    if (state->times.paused)
        return "paused";
    return state->times.retry_at != MICROS_MAX || state->record.probe_fault ? "retrying" : "idle";
}

static json_t *describe_schedule(const Schedule *schedule)
{
    if (schedule->kind == SCHEDULE_NONE)
        return json_null();
    if (schedule->kind == SCHEDULE_CRON)
        return json_sprintf("cron %s (%s)", schedule->cron, g_time_zone_get_identifier(schedule->timezone));
    g_autofree char *interval = duration_format(schedule->interval);
    return json_sprintf("%s %s", schedule->kind == SCHEDULE_POLL ? "poll" : "every", interval);
}

/* For a job that polls, the next probe is the first chance of a run. */
static json_t *describe_next_run(const JobState *state, Instant now)
{
    const Timetable *times = &state->times;
    Micros next = timetable_next_run(times, now);
    if (state->job->schedule.kind == SCHEDULE_POLL && next == MICROS_MAX)
        next = state->activity == ACTIVITY_IDLE ? times->probe_at
                                                : state->busy_since + state->job->schedule.interval;
    if (times->paused || next == MICROS_MAX)
        return json_null();
    return json_string(micros_iso_utc(now.utc + MAX(next - now.steady, 0)).text);
}

json_t *status_of_job(const JobState *state, Instant now)
{
    const Record *record = &state->record;
    const RunResult *last = record->last.job ? &record->last : NULL;
    const char *status = last ? run_status_name(last->status) : NULL;
    const char *error = last && last->error ? last->error->message : NULL;
    if (record->probe_fault) {
        status = run_status_name(RUN_FAILED);
        error = record->probe_fault;
    }
    return json_pack("{s:s, s:s, s:b, s:b, s:o, s:o, s:s?, s:s?, s:o?}", "job", state->name, "state",
                     state_name(state), "paused", state->times.paused, "failing", job_state_is_failing(state),
                     "schedule", describe_schedule(&state->job->schedule), "next_run",
                     describe_next_run(state, now), "status", status, "error", error, "last_run",
                     last ? run_result_to_json(last) : NULL);
}

char *status_summary(const GPtrArray *jobs)
{
    guint all = 0, running = 0, failing = 0, paused = 0;
    for (guint i = 0; i < jobs->len; i++) {
        const JobState *state = jobs->pdata[i];
        running += state->activity == ACTIVITY_RUNNING;
        if (state->job) {
            all++;
            failing += job_state_is_failing(state);
            paused += state->times.paused;
        }
    }
    return g_strdup_printf("%u job%s: %u running, %u failing, %u paused", all, all == 1 ? "" : "s", running,
                           failing, paused);
}
