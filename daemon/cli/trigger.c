#include "base/error.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/client.h"

static Request request = {.kind = REQUEST_TRIGGER};
static char *socket_path;

static const GOptionEntry options[] = {
    {"wait", 0, 0, G_OPTION_ARG_NONE, &request.wait, "Wait for the runs, and report them as `run` would",
     NULL},
    {"force", 0, 0, G_OPTION_ARG_NONE, &request.force, "Let the named jobs pass their guards, once", NULL},
    {"socket", 0, 0, G_OPTION_ARG_FILENAME, &socket_path, "The service's socket; no job file is read",
     "PATH"},
    G_OPTION_ENTRY_NULL,
};

/* Runs end in any order, and are reported in that of the jobs. */
typedef struct {
    gboolean json;
    json_t *unreported; /* each job's name to its result, which is null until it comes */
    int status;
} Report;

static void print_queued(const char *job, gboolean json)
{
    if (json) {
        print_json(json_pack("{s:s, s:s}", "job", job, "state", "queued"));
    } else {
        print_styled(stdout, STYLE_BOLD, job);
        puts(": queued");
    }
}

static void print_run(Report *report, const json_t *object)
{
    g_auto(RunResult) result = {0};
    if (run_result_from_json(object, &result))
        report->status = exit_status_combine(report->status, print_result(&result, report->json));
}

static void print_results(Report *report, gboolean in_order)
{
    const char *job;
    json_t *object;
    void *next;
    json_object_foreach_safe(report->unreported, next, job, object)
    {
        if (json_is_null(object) && in_order)
            return;
        const json_t *earlier = json_object_get(object, "earlier");
        for (size_t i = 0; i < json_array_size(earlier); i++)
            print_run(report, json_array_get(earlier, i));
        print_run(report, object);
        json_object_del(report->unreported, job);
    }
}

static void on_answer(const char *member, json_t *value, void *data)
{
    Report *report = data;
    if (g_str_equal(member, "result")) {
        json_object_set(report->unreported, json_string_value(json_object_get(value, "job")), value);
        print_results(report, TRUE);
    } else if (request.wait) {
        json_object_set_new(report->unreported, json_string_value(value), json_null());
    } else if (json_is_string(value)) {
        print_queued(json_string_value(value), report->json);
    }
}

static int trigger(const Invocation *call, GError **error)
{
    request.jobs = call->words;
    if (!request_check(&request, error))
        return 0;
    json_auto_t *unreported = json_object();
    Report report = {.json = call->json, .unreported = unreported};
    if (!ask_service(socket_path, call->config_path, &request, on_answer, &report, error))
        print_results(&report, FALSE);
    return report.status;
}

const Command command_trigger = {.name = "trigger",
                                 .usage = "[JOB...]",
                                 .summary = "Ask the service to run jobs now",
                                 .options = options,
                                 .loads_own_config = TRUE,
                                 .run = trigger};
