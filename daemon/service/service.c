#include "service/service.h"

#include "base/error.h"
#include "base/log.h"
#include "config/frozen.h"
#include "config/load.h"
#include "service/control.h"
#include "service/hooks.h"
#include "service/publisher.h"
#include "service/scheduler.h"
#include "service/status.h"
#include "service/timer.h"
#include "service/worker.h"

#include <systemd/sd-daemon.h>

/* Beyond stop_timeout, for cancelling and at worst killing the workers. */
#define TIME_TO_WIND_UP (15 * G_TIME_SPAN_SECOND)

typedef struct {
    const ServiceOptions *options;
    Config *config;
    sd_event *loop;
    Scheduler *scheduler;
    Control *control;
    GPtrArray *workers;
    Publisher publisher;
    sd_event_source *alarm;
    sd_event_source *stop_deadline;
} Service;

static Instant clock_now(void)
{
    return (Instant){.utc = g_get_real_time(), .steady = g_get_monotonic_time()};
}

static void on_worker_done(Worker *worker, const TaskOutcome *outcome, void *data);

static void start_worker(Service *service, const JobState *state, const Task *task)
{
    g_autofree char *frozen = config_freeze_job(service->config, state->job);
    g_ptr_array_add(service->workers,
                    worker_start(service->loop, state->name, frozen, task,
                                 timetable_time_limit(&state->times, task), on_worker_done, service));
}

/* Follows every event: starts what is due, tells the world, and sets the alarm. */
static void advance(Service *service)
{
    Instant now = clock_now();
    Task task;
    for (const JobState *state; (state = scheduler_next(service->scheduler, now, &task));)
        start_worker(service, state, &task);
    Micros publish_at =
        publish(&service->publisher, service->scheduler->jobs, service->config->service.metrics_file, now);
    Micros wake_at = scheduler_wake_time(service->scheduler, now);
    timer_set(service->alarm, MIN(publish_at, wake_at));
    if (service->scheduler->stopping && !service->workers->len)
        sd_event_exit(service->loop, 0);
}

static int on_alarm(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED uint64_t time, void *service)
{
    advance(service);
    return 0;
}

static void start_hooks(const Service *service, const JobState *state, const TaskOutcome *outcome)
{
    for (size_t i = 0; i < json_array_size(outcome->earlier); i++) {
        g_auto(RunResult) earlier = {0};
        if (run_result_from_json(json_array_get(outcome->earlier, i), &earlier))
            hooks_start(service->config, state->job, &earlier);
    }
    if (!repeats_failure(&state->record, &outcome->result))
        hooks_start(service->config, state->job, &outcome->result);
}

static void on_worker_done(Worker *worker, const TaskOutcome *outcome, void *data)
{
    Service *service = data;
    Instant now = clock_now();
    JobState *state = scheduler_find(service->scheduler, worker_job(worker));
    g_ptr_array_remove(service->workers, worker);
    if (outcome->ran && state->job)
        start_hooks(service, state, outcome);
    gboolean is_abandoned_probe = service->scheduler->stopping && !outcome->ran;
    if (!is_abandoned_probe && record_outcome(state, outcome, now, &service->options->reporter))
        service->publisher.metrics_outdated = TRUE;

    scheduler_finish(service->scheduler, state, outcome, now);
    advance(service);
}

static void deliver_result(guint64 waiter, const TaskOutcome *outcome, void *service)
{
    json_t *result = run_result_to_json(&outcome->result);
    if (outcome->earlier)
        json_object_set(result, "earlier", outcome->earlier);
    control_deliver(((Service *)service)->control, waiter, result);
}

static void answer_for_job(Service *service, const Request *request, guint64 client, JobState *state)
{
    if (request->kind == REQUEST_STATUS) {
        control_send(service->control, client, "job", status_of_job(state, clock_now()));
    } else if (request->kind == REQUEST_TRIGGER) {
        control_send(service->control, client, "queued", json_string(state->name));
    } else {
        record_pause(state, request->kind == REQUEST_PAUSED);
        scheduler_set_paused(service->scheduler, state, request->kind == REQUEST_PAUSED, clock_now());
        service->publisher.metrics_outdated = TRUE;
    }
}

static guint on_request(const Request *request, guint64 client, void *data, GError **error)
{
    Service *service = data;
    gboolean triggers = request->kind == REQUEST_TRIGGER;
    if (triggers && service->scheduler->stopping)
        return error_set(error, ERROR_FAILED, "the service is stopping, and starts no more runs");
    g_autoptr(GPtrArray) jobs = config_select_jobs(service->config, request->jobs, error);
    if (!jobs)
        return 0;
    for (guint i = 0; i < jobs->len; i++)
        answer_for_job(service, request, client,
                       scheduler_find(service->scheduler, ((const Job *)jobs->pdata[i])->name));
    if (triggers)
        scheduler_request(service->scheduler, jobs, CAUSE_TRIGGER, request->force,
                          request->wait ? client : 0);
    advance(service);
    return triggers && request->wait ? jobs->len : 0;
}

/* Digests, so that no more copies of passwords are kept than need be. */
static GStrv definitions_of(const Config *config)
{
    GStrv definitions = g_new0(char *, config->jobs->len + 1);
    for (guint i = 0; i < config->jobs->len; i++) {
        g_autofree char *frozen = config_freeze_job(config, config->jobs->pdata[i]);
        definitions[i] = g_compute_checksum_for_string(G_CHECKSUM_SHA256, frozen, -1);
    }
    return definitions;
}

/* Changes nothing unless all is well. */
static gboolean load(Service *service, const char *path, GError **error)
{
    g_autoptr(Config) config = config_load(path, error);
    if (!config || !control_listen(service->control, config->service.socket, error))
        return FALSE;
    g_auto(GStrv) definitions = definitions_of(config);
    scheduler_configure(service->scheduler, config->jobs, definitions, (guint)config->service.workers,
                        clock_now());
    g_clear_pointer(&service->config, config_free);
    service->config = g_steal_pointer(&config);
    service->publisher.metrics_outdated = TRUE;
    return TRUE;
}

static void log_jobs(const Service *service, const char *event)
{
    const Config *config = service->config;
    log_write(LOG_NOTICE, NULL, 0, "%s: %u job%s from %s, socket %s", event, config->jobs->len,
              config->jobs->len == 1 ? "" : "s", config->path, config->service.socket);
}

static void reload(Service *service)
{
    sd_notifyf(FALSE, "RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
    g_autoptr(GError) error = NULL;
    if (load(service, service->config->path, &error))
        log_jobs(service, "reloaded");
    else
        log_write(LOG_ERR, NULL, 0, "cannot reload, so the jobs stay as they were: %s", error->message);
    sd_notify(FALSE, "READY=1");
}

static void cancel_workers(const Service *service, gboolean runs, const char *reason)
{
    for (guint i = 0; i < service->workers->len; i++)
        if (worker_runs(service->workers->pdata[i]) == runs)
            worker_cancel(service->workers->pdata[i], reason);
}

static int on_stop_deadline(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED uint64_t time, void *service)
{
    cancel_workers(service, TRUE, "rolled back, because the service is stopping and stop_timeout has passed");
    return 0;
}

static void stop(Service *service)
{
    GTimeSpan timeout = service->config->service.stop_timeout;
    sd_notifyf(FALSE, "STOPPING=1\nEXTEND_TIMEOUT_USEC=%" G_GINT64_FORMAT, timeout + TIME_TO_WIND_UP);
    log_write(LOG_NOTICE, NULL, 0, "stopping");
    scheduler_stop(service->scheduler);
    cancel_workers(service, FALSE, "the service is stopping");
    timer_set_after(service->stop_deadline, timeout);
}

static int on_signal(G_GNUC_UNUSED sd_event_source *source, const struct signalfd_siginfo *signal, void *data)
{
    Service *service = data;
    if (service->scheduler->stopping) {
        if (signal->ssi_signo == SIGINT)
            cancel_workers(service, TRUE, "rolled back, because the service was interrupted");
    } else if (signal->ssi_signo == SIGUSR1) {
        scheduler_request(service->scheduler, service->config->jobs, CAUSE_SIGNAL, FALSE, 0);
    } else if (signal->ssi_signo == SIGHUP) {
        reload(service);
    } else {
        stop(service);
    }
    advance(service);
    return 0;
}

/* Returns a negative errno, as sd-event does. */
static int open_loop(Service *service)
{
    static const int taken[] = {SIGTERM, SIGINT, SIGHUP, SIGUSR1};
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    for (size_t i = 0; i < G_N_ELEMENTS(taken); i++)
        sigaddset(&blocked, taken[i]);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    signal(SIGCHLD, SIG_DFL); /* ignored, it would leave no exit status to collect */
    signal(SIGPIPE, SIG_IGN); /* neither a closed log nor a limit on its size ends the service */
    signal(SIGXFSZ, SIG_IGN);

    int status = sd_event_new(&service->loop);
    for (size_t i = 0; i < G_N_ELEMENTS(taken) && status >= 0; i++)
        status = sd_event_add_signal(service->loop, NULL, taken[i], on_signal, service);
    return status < 0 ? status : sd_event_set_watchdog(service->loop, TRUE);
}

static gboolean loop_is_well(int status, GError **error)
{
    return status >= 0 || error_set(error, ERROR_FAILED, "the event loop failed: %s", g_strerror(-status));
}

static gboolean serve(Service *service, GError **error)
{
    if (!load(service, service->options->config_path, error))
        return FALSE;
    log_jobs(service, "ready");
    sd_notify(FALSE, "READY=1");
    advance(service);
    if (!loop_is_well(sd_event_loop(service->loop), error))
        return FALSE;
    hooks_finish(FALSE);
    log_write(LOG_NOTICE, NULL, 0, "stopped");
    return TRUE;
}

gboolean service_run(const ServiceOptions *options, GError **error)
{
    Service service = {.options = options};
    if (!loop_is_well(open_loop(&service), error))
        return FALSE;
    service.scheduler = scheduler_new(deliver_result, &service);
    service.control = control_new(service.loop, on_request, &service);
    service.workers = g_ptr_array_new();
    service.alarm = timer_new(service.loop, on_alarm, &service);
    service.stop_deadline = timer_new(service.loop, on_stop_deadline, &service);

    gboolean served = serve(&service, error);

    sd_event_source_disable_unref(service.stop_deadline);
    sd_event_source_disable_unref(service.alarm);
    g_ptr_array_unref(service.workers);
    control_free(service.control);
    scheduler_free(service.scheduler);
    g_clear_pointer(&service.config, config_free);
    g_free(service.publisher.status_line);
    sd_event_unref(service.loop);
    return served;
}
