#include "base/error.h"
#include "cli/command.h"
#include "command/probe.h"
#include "command/run.h"
#include "config/frozen.h"
#include "service/task.h"
#include "session/interrupt.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

/* A digest is short and fit for JSON, whatever bytes the source holds. */
static char *digest_of(const char *fingerprint)
{
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, fingerprint ? fingerprint : "", -1);
}

/* The other end of service/worker.c: does one task for the service, and answers. */
static gboolean take_look(const Job *job, gboolean with_source, Look *look, GError **error)
{
    Probe probe = {0};
    gboolean taken = probe_job(job, with_source, &probe, error);
    g_autofree char *fingerprint = probe.fingerprint;
    if (!taken)
        return FALSE;
    *look = (Look){.taken = TRUE,
                   .paused = probe.paused,
                   .last_started = probe.last_started,
                   .last_succeeded = probe.last_succeeded,
                   .idle = probe.idle,
                   .pending = probe.pending};
    if (with_source)
        look->fingerprint = digest_of(fingerprint);
    return TRUE;
}

/* A source that cannot be read is left for the run to find, and so to record, unless it has to be settled. */
static gboolean look_before_run(const Job *job, const Task *task, Look *look, GError **error)
{
    if (task->settled)
        return take_look(job, TRUE, look, error);
    if (task->with_source && take_look(job, TRUE, look, NULL))
        return TRUE;
    return !task->obeys_pause || take_look(job, FALSE, look, error);
}

static gboolean is_called_off(const Task *task, const Look *look)
{
    return (task->obeys_pause && look->paused)
        || (task->settled && g_strcmp0(task->settled, look->fingerprint) != 0);
}

static void keep_earlier_run(const RunResult *result, gpointer outcome)
{
    json_array_append_new(((TaskOutcome *)outcome)->earlier, run_result_to_json(result));
}

static void keep_fingerprint(const char *fingerprint, gpointer data)
{
    TaskOutcome *outcome = data;
    g_free(outcome->loaded);
    outcome->loaded = digest_of(fingerprint);
}

static void perform(const Job *job, const Task *task, TaskOutcome *outcome)
{
    GError *error = NULL;
    Micros started = g_get_real_time();
    gboolean may_go_on = task->run ? look_before_run(job, task, &outcome->look, &error)
                                   : take_look(job, task->with_source, &outcome->look, &error);
    outcome->ran = task->run && !is_called_off(task, &outcome->look);
    if (may_go_on && outcome->ran) {
        outcome->earlier = json_array();
        Observer observer = {
            .earlier_run = keep_earlier_run, .source_read = keep_fingerprint, .data = outcome};
        run_job(job, &(RunOptions){.force = task->force, .observer = observer}, &outcome->result);
        return;
    }
    outcome->result = (RunResult){.job = g_strdup(job->name), .started = started};
    if (error)
        run_result_fail(&outcome->result, error);
}

static int work(G_GNUC_UNUSED const Invocation *call, GError **error)
{
    prctl(PR_SET_NAME, "scdd-worker");
    /* Programs that a driver starts must not inherit the socket. */
    FILE *service = fcntl(WORKER_FD, F_SETFD, FD_CLOEXEC) == 0 ? fdopen(WORKER_FD, "r") : NULL;
    json_auto_t *order = service ? json_loadf(service, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    Task task;
    const char *frozen = NULL;
    if (!task_from_json(order, &task, &frozen))
        return error_set(error, ERROR_WRONG, "only `scdd serve` starts workers");
    g_autoptr(Config) config = config_thaw(frozen, error);
    if (!config)
        return 0;

    interrupt_watch_signals();
    g_auto(TaskOutcome) outcome = {0};
    perform(config->jobs->pdata[0], &task, &outcome);
    json_auto_t *answer = task_outcome_to_json(&outcome);
    g_autofree char *line = json_dumps(answer, JSON_COMPACT);
    if (dprintf(WORKER_FD, "%s\n", line) < 0)
        error_set(error, ERROR_FAILED, "the service does not take the result");
    fclose(service);
    return 0;
}

const Command command_worker = {.name = "worker", .usage = "", .loads_own_config = TRUE, .run = work};
