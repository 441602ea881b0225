#include "service/timetable.h"

#define FIRST_DELAY G_TIME_SPAN_SECOND
#define LONGEST_DELAY_AFTER_PROBE (30 * G_TIME_SPAN_SECOND)
#define LONGEST_DELAY_AFTER_WAITING G_TIME_SPAN_MINUTE
#define LONGEST_DELAY_AFTER_FAILURE (5 * G_TIME_SPAN_MINUTE)
#define SHORTEST_PROBE_LIMIT (30 * G_TIME_SPAN_SECOND)
#define LONGEST_PROBE_LIMIT G_TIME_SPAN_HOUR

static gboolean polls(const Timetable *times)
{
    return times->job->schedule.kind == SCHEDULE_POLL;
}

/* A snapshot that is still being written would read as a mass of deletes. */
static gboolean must_settle(const Timetable *times)
{
    const Source *source = times->job->source;
    return polls(times) && source && source->mode == MODE_SNAPSHOT;
}

static Micros cron_after(const Timetable *times, Micros utc)
{
    return cron_next(&times->cron, times->job->schedule.timezone, utc);
}

static GTimeSpan growing_delay(guint failures, GTimeSpan longest)
{
    return MIN(FIRST_DELAY << MIN(failures - 1, 20), longest);
}

void timetable_init(Timetable *times, const Job *job, Instant now)
{
    *times = (Timetable){.job = job,
                         .probe_at = now.steady,
                         .every_at = MICROS_MAX,
                         .cron_at = MICROS_MAX,
                         .retry_at = MICROS_MAX,
                         .confirm_at = MICROS_MAX};
    if (job->schedule.kind == SCHEDULE_CRON && cron_parse(job->schedule.cron, &times->cron, NULL))
        times->cron_at = cron_after(times, now.utc);
}

void timetable_clear(Timetable *times)
{
    g_clear_pointer(&times->fingerprint, g_free);
    g_clear_pointer(&times->loaded_instead, g_free);
}

Cause timetable_take_due(Timetable *times, Instant now)
{
    Cause due = CAUSE_NONE;
    if (times->every_at <= now.steady) {
        GTimeSpan interval = times->job->schedule.interval;
        times->every_at = now.steady + interval - (now.steady - times->every_at) % interval;
        due |= CAUSE_SCHEDULE;
    }
    if (times->cron_at <= now.utc) {
        times->cron_at = cron_after(times, now.utc);
        due |= CAUSE_SCHEDULE;
    }
    if (times->retry_at <= now.steady) {
        times->retry_at = MICROS_MAX;
        due |= CAUSE_RETRY;
    }
    if (times->confirm_at <= now.steady) {
        times->confirm_at = MICROS_MAX;
        due |= CAUSE_POLL;
    }
    return due;
}

Micros timetable_next_run(const Timetable *times, Instant now)
{
    Micros cron_at = times->cron_at == MICROS_MAX ? MICROS_MAX : now.steady + (times->cron_at - now.utc);
    return MIN(MIN(cron_at, times->every_at), MIN(times->retry_at, times->confirm_at));
}

Task timetable_start_probe(Timetable *times)
{
    times->probe_at = MICROS_MAX;
    return (Task){.with_source = polls(times) && !times->paused};
}

Task timetable_start_run(Timetable *times, Cause causes)
{
    times->retry_at = times->confirm_at = MICROS_MAX;
    Task task = {.run = TRUE, .with_source = polls(times), .obeys_pause = !(causes & CAUSE_TRIGGER)};
    gboolean of_own_accord = !(causes & ~(CAUSE_POLL | CAUSE_RETRY));
    if (must_settle(times) && of_own_accord)
        task.settled = times->fingerprint ? times->fingerprint : "";
    return task;
}

/* A probe's limit grows with what the last one took, so that a huge source is slow but not unreadable. */
GTimeSpan timetable_time_limit(const Timetable *times, const Task *task)
{
    if (task->run || times->job->timeout != SPAN_UNLIMITED)
        return times->job->timeout;
    return CLAMP(4 * times->probe_took, SHORTEST_PROBE_LIMIT, LONGEST_PROBE_LIMIT);
}

/* However many times were missed, one run makes up for them. */
static void carry_on_from(Timetable *times, Micros last_started, Instant now)
{
    const Schedule *schedule = &times->job->schedule;
    if (schedule->kind == SCHEDULE_EVERY) {
        GTimeSpan left = last_started ? last_started + schedule->interval - now.utc : 0;
        times->every_at = now.steady + CLAMP(left, 0, schedule->interval);
    }
    if (schedule->kind == SCHEDULE_CRON && last_started)
        times->cron_at = MIN(times->cron_at, cron_after(times, last_started));
    times->acquainted = TRUE;
}

/* Returns whether the source is as the look before found it. */
static gboolean note_look(Timetable *times, const Look *look, Micros last_started, Instant now)
{
    if (!times->acquainted)
        carry_on_from(times, last_started, now);
    times->paused = look->paused;
    times->failed_probes = 0;
    if (look->fingerprint && g_strcmp0(look->fingerprint, times->fingerprint) == 0) {
        times->handled &= !look->paused; /* the pause may be that of an undo */
        return TRUE;
    }
    g_free(times->fingerprint);
    times->fingerprint = g_strdup(look->fingerprint);
    times->handled = FALSE;
    return FALSE;
}

static void plan_probe(Timetable *times, Micros last_look)
{
    if (polls(times))
        times->probe_at = last_look + times->job->schedule.interval;
    else if (times->acquainted)
        times->probe_at = MICROS_MAX;
}

Cause timetable_finish_probe(Timetable *times, const TaskOutcome *outcome, Micros started, Instant now)
{
    const Look *look = &outcome->look;
    times->probe_took = now.steady - started;
    if (!look->taken) {
        times->probe_at = now.steady + growing_delay(++times->failed_probes, LONGEST_DELAY_AFTER_PROBE);
        return CAUSE_NONE;
    }
    gboolean agrees = note_look(times, look, look->last_started, now);
    plan_probe(times, started);
    if (!polls(times) || look->paused)
        return CAUSE_NONE;
    if (!look->fingerprint) {
        times->probe_at = now.steady; /* the pause is over, and the source is still unread */
        return CAUSE_NONE;
    }
    gboolean has_news = !times->handled || (look->pending && !times->refused);
    if (!has_news || look->idle)
        return CAUSE_NONE;
    if (agrees || !must_settle(times))
        return CAUSE_POLL;
    times->confirm_at = times->probe_at;
    times->probe_at = MICROS_MAX;
    return CAUSE_NONE;
}

/* The source may have changed between the look and the run, and back since. If two runs in a row read the
 * same, that is what the source holds, even if a copy of it has another fingerprint. */
static gboolean loaded_what_it_saw(Timetable *times, const TaskOutcome *outcome)
{
    g_autofree char *before = g_steal_pointer(&times->loaded_instead);
    if (!outcome->loaded || g_str_equal(outcome->loaded, outcome->look.fingerprint)
        || g_strcmp0(outcome->loaded, before) == 0)
        return TRUE;
    times->loaded_instead = g_strdup(outcome->loaded);
    return FALSE;
}

void timetable_finish_run(Timetable *times, const TaskOutcome *outcome, Micros started, Instant now)
{
    RunStatus status = outcome->result.status;
    if (outcome->look.taken)
        note_look(times, &outcome->look, outcome->ran ? now.utc : outcome->look.last_started, now);
    plan_probe(times, started);
    if (!outcome->ran)
        return;
    times->refused = status == RUN_REFUSED;
    if (status == RUN_OK || status == RUN_REFUSED) {
        times->handled = outcome->look.fingerprint && loaded_what_it_saw(times, outcome);
        times->failed_runs = 0;
        return;
    }
    GTimeSpan longest = status == RUN_WAITING ? LONGEST_DELAY_AFTER_WAITING : LONGEST_DELAY_AFTER_FAILURE;
    times->retry_at = now.steady + growing_delay(++times->failed_runs, longest);
    times->handled = FALSE;
    times->probe_at = MICROS_MAX; /* the retry takes the next look */
}

void timetable_set_paused(Timetable *times, gboolean paused, Instant now)
{
    times->paused = paused;
    times->handled = FALSE;
    if (polls(times) && !paused && timetable_next_run(times, now) == MICROS_MAX)
        times->probe_at = MIN(times->probe_at, now.steady);
}
