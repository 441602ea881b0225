#include "base/error.h"
#include "cli/command.h"
#include "cli/table.h"
#include "service/client.h"

static char *socket_path;

static const GOptionEntry options[] = {
    {"socket", 0, 0, G_OPTION_ARG_FILENAME, &socket_path, "The service's socket; no job file is read",
     "PATH"},
    G_OPTION_ENTRY_NULL,
};

static const char *text_or_dash(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "-";
}

static void add_time(TextTable *table, const json_t *object, const char *key)
{
    Moment moment;
    if (moment_parse(text_or_dash(object, key), &moment))
        text_table_add(table, STYLE_PLAIN, micros_format(moment.micros, 0).text);
    else
        text_table_add(table, STYLE_DIM, "-");
}

static void add_row(TextTable *table, const json_t *job)
{
    const char *status = text_or_dash(job, "status");
    const json_t *last_run = json_object_get(job, "last_run");
    g_auto(RunResult) result = {0};
    gboolean has_counts = run_result_from_json(last_run, &result) && g_str_equal(status, "ok");
    g_autofree char *counts = has_counts ? describe_counts(&result) : g_strdup("-");

    text_table_add(table, STYLE_BOLD, text_or_dash(job, "job"));
    text_table_add(table, json_is_true(json_object_get(job, "paused")) ? STYLE_WARNING : STYLE_PLAIN,
                   text_or_dash(job, "state"));
    text_table_add(table, STYLE_PLAIN, text_or_dash(job, "schedule"));
    add_time(table, job, "next_run");
    add_time(table, last_run, "started_at");
    text_table_add(
        table, g_str_equal(status, "-") ? STYLE_DIM : style_of_status(run_status_from_name(status)), status);
    text_table_add(table, STYLE_PLAIN, counts);
}

static void print_table(const json_t *jobs)
{
    TextTable *table = text_table_new((const char *[]){"job", "state", "schedule", "next run (UTC)",
                                                       "last run (UTC)", "result", "rows", NULL});
    for (size_t i = 0; i < json_array_size(jobs); i++)
        add_row(table, json_array_get(jobs, i));
    text_table_finish(table);
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        const json_t *job = json_array_get(jobs, i);
        if (json_is_string(json_object_get(job, "error")))
            print_notice(text_or_dash(job, "job"), text_or_dash(job, "error"));
    }
}

static void collect(G_GNUC_UNUSED const char *member, json_t *job, void *jobs)
{
    json_array_append(jobs, job);
}

static int status(const Invocation *call, GError **error)
{
    json_auto_t *jobs = json_array();
    Request request = {.kind = REQUEST_STATUS, .jobs = call->words};
    if (!ask_service(socket_path, call->config_path, &request, collect, jobs, error))
        return 0;
    if (!call->json)
        print_table(jobs);
    gboolean failing = FALSE;
    for (size_t i = 0; i < json_array_size(jobs); i++) {
        json_t *job = json_array_get(jobs, i);
        failing |= json_is_true(json_object_get(job, "failing"));
        if (call->json)
            print_json(json_incref(job));
    }
    return failing ? ERROR_FAILED : 0;
}

const Command command_status = {.name = "status",
                                .usage = "[JOB...]",
                                .summary = "Ask the service for each job's state, last result and next run",
                                .options = options,
                                .loads_own_config = TRUE,
                                .run = status};
