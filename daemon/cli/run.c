#include "command/run.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/print.h"
#include "command/probe.h"
#include "service/hooks.h"
#include "service/metrics.h"
#include "service/record.h"
#include "session/interrupt.h"

static char *as_of, *metrics_file;
static gboolean force, full, retry_rejects, backfill, skip_paused, verbose;

static const GOptionEntry options[] = {
    {"as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "Use this as the run's time", "TIME"},
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Load despite an empty source, a far date or a max_ limit",
     NULL},
    {"full", 0, 0, G_OPTION_ARG_NONE, &full, "Read every row, and set the watermark anew", NULL},
    {"retry-rejects", 0, 0, G_OPTION_ARG_NONE, &retry_rejects, "Also read the rows that were set aside",
     NULL},
    {"backfill", 0, 0, G_OPTION_ARG_NONE, &backfill, "Also load the older snapshots that never were", NULL},
    {"skip-paused", 0, 0, G_OPTION_ARG_NONE, &skip_paused, "Leave out the jobs that are paused", NULL},
    {"metrics-file", 0, 0, G_OPTION_ARG_FILENAME, &metrics_file, "Write the service's metrics for these runs",
     "FILE"},
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show the time of each statement", NULL},
    G_OPTION_ENTRY_NULL,
};

/* The job that is being run. */
typedef struct {
    const Invocation *call;
    JobState *state;
    GArray *earlier; /* of RunResult: their hooks wait until the job has let go of its lock */
} Current;

static void print_earlier_run(const RunResult *result, gpointer data)
{
    const Current *current = data;
    RunResult copy = *result;
    copy.job = g_strdup(result->job);
    copy.notice = g_strdup(result->notice);
    g_array_append_val(current->earlier, copy);
    observer_finish();
    print_result(result, current->call->json);
    record_count(&current->state->record, result, g_get_real_time());
}

/* A run that failed keeps the time of the last good one, or an alert on its age would never clear. */
static gboolean write_metrics(const GPtrArray *states, GError **error)
{
    for (guint i = 0; i < states->len; i++) {
        JobState *state = states->pdata[i];
        Probe probe;
        if (!probe_job(state->job, FALSE, &probe, NULL))
            continue;
        state->times.paused = probe.paused;
        state->record.last_success = MAX(state->record.last_success, probe.last_succeeded);
    }
    g_autofree char *text = metrics_render(states);
    return metrics_write(metrics_file, text, error);
}

/* The result of a job that this one follows, if it did not succeed. */
static const RunResult *failure_before(const Job *job, const GArray *results)
{
    for (guint i = 0; job->depends_on && i < results->len; i++) {
        const RunResult *result = &g_array_index(results, RunResult, i);
        if (result->error && g_strv_contains((const char *const *)job->depends_on, result->job))
            return result;
    }
    return NULL;
}

static void skip(const Job *job, const RunResult *failure, RunResult *result)
{
    GError *error = NULL;
    error_set(&error, error_exit_status(failure->error),
              "not run, because it depends on %s, whose status is %s", failure->job,
              run_status_name(failure->status));
    *result = (RunResult){.job = g_strdup(job->name)};
    run_result_fail(result, error);
}

static int run(const Invocation *call, GError **error)
{
    RunOptions how = {.force = force,
                      .full = full,
                      .retry_rejects = retry_rejects,
                      .backfill = backfill,
                      .observer = observer_new(verbose)};
    how.observer.earlier_run = print_earlier_run;
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)job_state_free);
    g_autoptr(GArray) earlier = g_array_new(FALSE, TRUE, sizeof(RunResult));
    g_array_set_clear_func(earlier, (GDestroyNotify)run_result_clear);
    Current current = {call, NULL, earlier};
    how.observer.data = &current;
    if (force && !call->words[0]) {
        error_set(error, ERROR_WRONG, "--force needs the names of the jobs whose guards it lifts");
        return error_hint(error, "scdd run JOB --force");
    }
    g_autoptr(GPtrArray) jobs =
        parse_as_of(as_of, &how.as_of, error) ? config_select_jobs(call->config, call->words, error) : NULL;
    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(RunResult));
    g_array_set_clear_func(results, (GDestroyNotify)run_result_clear);
    interrupt_watch_signals();
    int status = 0;
    for (guint i = 0; jobs && i < jobs->len; i++) {
        if (interrupt_signalled())
            return status
                ? status
                : error_set(error, ERROR_FAILED, "interrupted before job %s", ((Job *)jobs->pdata[i])->name);
        g_ptr_array_add(states, current.state = job_state_new(((Job *)jobs->pdata[i])->name));
        current.state->job = jobs->pdata[i];
        /* If the database cannot be asked, the run says why. */
        Probe probe;
        if (skip_paused && probe_job(jobs->pdata[i], FALSE, &probe, NULL) && probe.paused) {
            print_notice(((Job *)jobs->pdata[i])->name, "left out, because it is paused");
            continue;
        }
        RunResult result;
        const RunResult *failure = failure_before(jobs->pdata[i], results);
        if (failure)
            skip(jobs->pdata[i], failure, &result);
        else
            run_job(jobs->pdata[i], &how, &result);
        observer_finish();
        status = exit_status_combine(status, print_result(&result, call->json));
        record_count(&current.state->record, &result, g_get_real_time());
        for (guint j = 0; j < earlier->len; j++)
            hooks_start(call->config, jobs->pdata[i], &g_array_index(earlier, RunResult, j));
        g_array_set_size(earlier, 0);
        if (!failure)
            hooks_start(call->config, jobs->pdata[i], &result);
        g_array_append_val(results, result);
    }
    if (jobs && metrics_file)
        write_metrics(states, error);
    return status;
}

const Command command_run = {.name = "run",
                             .usage = "[JOB...]",
                             .summary = "Run the jobs once, all of them when none is named",
                             .options = options,
                             .run = run};
