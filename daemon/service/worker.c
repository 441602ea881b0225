#include "service/worker.h"

#include "base/duration.h"
#include "base/error.h"
#include "model/job.h"
#include "service/channel.h"
#include "service/timer.h"

#include <errno.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

/* The engine keeps a job's timeout itself. The service steps in this much later. */
#define TIME_TO_GIVE_UP G_TIME_SPAN_SECOND
#define TIME_TO_EXIT (3 * G_TIME_SPAN_SECOND)

/* Room for the results of 200,000 snapshots. */
enum { LONGEST_ANSWER = 64 << 20 };

struct Worker {
    char *job;
    gboolean runs;
    Micros started;
    GTimeSpan limit;
    GPid pid; /* 0 if it did not start */
    Channel *channel;
    sd_event_source *exit_watch;
    sd_event_source *timer;
    char *trouble; /* why it was cancelled, or did not start */
    gboolean answered;
    TaskOutcome outcome;
    WorkerDone done;
    void *data;
};

const char *worker_job(const Worker *worker)
{
    return worker->job;
}

gboolean worker_runs(const Worker *worker)
{
    return worker->runs;
}

static void fail(Worker *worker, const char *reason)
{
    GError *error = NULL;
    error_set(&error, ERROR_FAILED, "%s", reason);
    run_result_fail(&worker->outcome.result, error);
}

static void finish(Worker *worker, const char *manner_of_death)
{
    TaskOutcome *outcome = &worker->outcome;
    if (!worker->answered) {
        outcome->ran = worker->runs;
        outcome->lost = worker->pid != 0;
        outcome->result.job = g_strdup(worker->job);
        GTimeSpan took = g_get_monotonic_time() - worker->started;
        outcome->result.started = g_get_real_time() - took;
        outcome->result.seconds = (double)took / G_TIME_SPAN_SECOND;
        fail(worker, worker->trouble ? worker->trouble : manner_of_death);
    } else if (worker->trouble && outcome->result.status == RUN_FAILED) {
        fail(worker, worker->trouble);
    }
    worker->done(worker, outcome, worker->data);

    g_clear_pointer(&worker->channel, channel_free);
    sd_event_source_disable_unref(worker->exit_watch);
    sd_event_source_disable_unref(worker->timer);
    task_outcome_clear(outcome);
    g_free(worker->trouble);
    g_free(worker->job);
    g_free(worker);
}

static int on_exit_of_process(G_GNUC_UNUSED sd_event_source *source, const siginfo_t *end, void *data)
{
    Worker *worker = data;
    channel_receive_now(worker->channel);
    g_autofree char *manner = end->si_code == CLD_EXITED
        ? g_strdup_printf("the worker exited with status %d and no result", end->si_status)
        : g_strdup_printf("the worker died of signal %d (%s)%s", end->si_status, g_strsignal(end->si_status),
                          end->si_status == SIGKILL ? "" : "\nhint: the ODBC driver may have crashed");
    finish(worker, manner);
    return 0;
}

void worker_cancel(Worker *worker, const char *reason)
{
    if (worker->trouble)
        return;
    worker->trouble = g_strdup(reason);
    kill(worker->pid, SIGTERM);
    /* A probe has nothing to roll back. */
    timer_set_after(worker->timer, worker->runs ? TIME_TO_EXIT : TIME_TO_GIVE_UP);
}

static int on_timer(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED uint64_t time, void *data)
{
    Worker *worker = data;
    if (!worker->pid) {
        finish(worker, NULL);
    } else if (worker->trouble || worker->answered) {
        kill(worker->pid, SIGKILL);
    } else {
        g_autofree char *limit = duration_format(micros_cut(worker->limit, G_TIME_SPAN_MILLISECOND));
        g_autofree char *reason =
            g_strdup_printf("the %s passed its timeout of %s", worker->runs ? "run" : "probe", limit);
        worker_cancel(worker, reason);
    }
    return 0;
}

static void on_answer(const char *line, size_t length, void *data)
{
    Worker *worker = data;
    json_auto_t *object = line ? json_loadb(line, length, 0, NULL) : NULL;
    worker->answered = task_outcome_from_json(object, &worker->outcome);
    if (worker->answered)
        timer_set_after(worker->timer, TIME_TO_EXIT);
}

/* The end of the process is what counts. */
static void on_channel_end(G_GNUC_UNUSED void *data)
{
}

/* Between fork and exec. */
static void prepare_process(gpointer service)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != GPOINTER_TO_INT(service))
        _exit(ERROR_FAILED);
    /* Signals meant for the service, from its terminal or sent by name, must leave runs alone. */
    setpgid(0, 0);
    signal(SIGHUP, SIG_IGN);
    signal(SIGUSR1, SIG_IGN);
    signal(SIGTERM, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

/* /proc/self/exe is this very program, even after an upgrade has replaced its file. */
static gboolean spawn(Worker *worker, int its_end, GError **error)
{
    const char *words[] = {"/proc/self/exe", "scdd", "worker", "--", worker->runs ? "run" : "probe",
                           worker->job,      NULL};
    return g_spawn_async_with_pipes_and_fds(
        NULL, words, NULL, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO, prepare_process,
        GINT_TO_POINTER(getpid()), -1, STDERR_FILENO, -1, &its_end, (int[]){WORKER_FD}, 1, &worker->pid, NULL,
        NULL, NULL, error);
}

static gboolean launch(Worker *worker, sd_event *loop, GError **error)
{
    static const ChannelEvents events = {on_answer, on_channel_end};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return error_set(error, ERROR_FAILED, "%s", g_strerror(errno));
    worker->channel = channel_new(loop, ends[0], LONGEST_ANSWER, &events, worker);
    gboolean started = worker->channel ? spawn(worker, ends[1], error)
                                       : error_set(error, ERROR_FAILED, "its socket cannot be watched");
    close(ends[1]);
    if (!started)
        return FALSE;
    int status =
        sd_event_add_child(loop, &worker->exit_watch, worker->pid, WEXITED, on_exit_of_process, worker);
    if (status >= 0)
        return TRUE;
    kill(worker->pid, SIGKILL);
    waitpid(worker->pid, NULL, 0);
    return error_set(error, ERROR_FAILED, "%s", g_strerror(-status));
}

Worker *worker_start(sd_event *loop, const char *job, const char *frozen_job, const Task *task,
                     GTimeSpan limit, WorkerDone done, void *data)
{
    Worker *worker = g_new(Worker, 1);
    *worker = (Worker){.job = g_strdup(job),
                       .runs = task->run,
                       .started = g_get_monotonic_time(),
                       .limit = limit,
                       .timer = timer_new(loop, on_timer, worker),
                       .done = done,
                       .data = data};
    g_autoptr(GError) error = NULL;
    if (!launch(worker, loop, &error)) {
        worker->pid = 0;
        worker->trouble = g_strdup_printf("cannot start a worker: %s", error->message);
        g_clear_pointer(&worker->channel, channel_free);
        timer_set_after(worker->timer, 0);
        return worker;
    }
    channel_send(worker->channel, task_to_json(task, frozen_job));
    if (limit != SPAN_UNLIMITED)
        timer_set_after(worker->timer, limit + TIME_TO_GIVE_UP);
    return worker;
}
