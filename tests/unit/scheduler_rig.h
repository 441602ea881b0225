/* A scheduler with a clock of its own and no workers: the test says how each task ends. */
#pragma once

#include "base/error.h"
#include "service/scheduler.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

#define SECONDS(count) ((GTimeSpan)((count)*G_TIME_SPAN_SECOND))
#define scheduler_test(name) cmocka_unit_test_setup_teardown(name, rig_open, rig_close)

static struct {
    Scheduler *scheduler;
    GPtrArray *jobs;
    Connection near, far;
    Instant now;
    Task task;        /* the last one started */
    GString *answers; /* "7:a=ok " for each */
} rig;

static inline Micros utc(const char *text)
{
    Moment moment;
    assert_true(moment_parse(text, &moment));
    return moment.micros;
}

static inline void note_answer(guint64 waiter, const TaskOutcome *outcome, G_GNUC_UNUSED void *data)
{
    const RunResult *result = &outcome->result;
    g_string_append_printf(rig.answers, "%d:%s=%s ", (int)waiter, result->job,
                           run_status_name(result->status));
}

static inline int rig_open(G_GNUC_UNUSED void **state)
{
    rig.scheduler = scheduler_new(note_answer, NULL);
    rig.jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free);
    rig.near.name = "near";
    rig.far.name = "far";
    rig.now = (Instant){.utc = utc("2024-06-01 12:00"), .steady = SECONDS(1000)};
    rig.answers = g_string_new(NULL);
    return 0;
}

static inline int rig_close(G_GNUC_UNUSED void **state)
{
    scheduler_free(rig.scheduler);
    g_ptr_array_unref(rig.jobs);
    g_string_free(rig.answers, TRUE);
    return 0;
}

static inline Job *add_job(const char *name, ScheduleKind kind, GTimeSpan interval)
{
    Job *job = job_new();
    job->name = g_strdup(name);
    job->connection = &rig.near;
    job->source = g_new0(Source, 1);
    job->schedule.kind = kind;
    job->schedule.interval = interval;
    g_ptr_array_add(rig.jobs, job);
    return job;
}

/* `edition` stands for the settings of every job. */
static inline void configure(guint workers, const char *edition)
{
    g_autofree const char **definitions = g_new0(const char *, rig.jobs->len + 1);
    for (guint i = 0; i < rig.jobs->len; i++)
        definitions[i] = edition;
    scheduler_configure(rig.scheduler, rig.jobs, (GStrv)definitions, workers, rig.now);
}

static inline void pass(GTimeSpan span)
{
    rig.now.utc += span;
    rig.now.steady += span;
}

/* Starts all that is due, and fails unless that reads like "run a, probe b". */
#define expect_starts(wanted)                                                                                \
    do {                                                                                                     \
        g_autofree char *started = start_due();                                                              \
        assert_string_equal(started, wanted);                                                                \
    } while (0)

static inline char *start_due(void)
{
    GString *started = g_string_new(NULL);
    for (const JobState *state; (state = scheduler_next(rig.scheduler, rig.now, &rig.task));)
        g_string_append_printf(started, "%s%s %s", started->len ? ", " : "", rig.task.run ? "run" : "probe",
                               state->name);
    return g_string_free(started, FALSE);
}

/* Wakes only when the scheduler asks to, as the service does. Returns how long it was until a task began. */
static inline GTimeSpan sleep_until(const char *wanted)
{
    for (Micros from = rig.now.steady; rig.now.steady - from < 400 * G_TIME_SPAN_DAY;) {
        g_autofree char *started = start_due();
        if (*started) {
            assert_string_equal(started, wanted);
            return rig.now.steady - from;
        }
        Micros wake = scheduler_wake_time(rig.scheduler, rig.now);
        assert_true(wake > rig.now.steady);
        pass(wake - rig.now.steady);
    }
    fail_msg("%s never started", wanted);
    return 0;
}

static inline void finish(const char *name, TaskOutcome outcome)
{
    JobState *state = scheduler_find(rig.scheduler, name);
    assert_int_not_equal(state->activity, ACTIVITY_IDLE);
    scheduler_finish(rig.scheduler, state, &outcome, rig.now);
}

#define end_look(name, ...) finish(name, (TaskOutcome){.look = {.taken = TRUE, __VA_ARGS__}})

/* `code` is 0 for a good run. */
static inline void end_run(const char *name, int code, gint64 written, const char *fingerprint)
{
    g_auto(RunResult) result = {.job = g_strdup(name), .written = written};
    if (code)
        run_result_fail(&result, g_error_new_literal(SCDD_ERROR, code, "trouble"));
    finish(name,
           (TaskOutcome){
               .look = {.taken = TRUE, .fingerprint = (char *)fingerprint}, .ran = TRUE, .result = result});
}

/* Configures, and answers each job's first probe. */
static inline void start_service(guint workers, Micros last_started)
{
    configure(workers, "first");
    for (guint i = 0; i < rig.jobs->len; i++) {
        const JobState *state = NULL;
        const char *name = ((Job *)rig.jobs->pdata[i])->name;
        state = scheduler_next(rig.scheduler, rig.now, &rig.task);
        assert_string_equal(state->name, name);
        end_look(name, .last_started = last_started);
    }
}
