#include "base/error.h"
#include "cli/command.h"
#include "cli/table.h"
#include "command/records.h"

#include <string.h>

static gint64 limit = -1;

static const GOptionEntry options[] = {
    {"limit", 'n', 0, G_OPTION_ARG_INT64, &limit, "Show only the newest N runs", "N"},
    G_OPTION_ENTRY_NULL,
};

static void print_run(const RunResult *result, gpointer table)
{
    if (!table) {
        print_json(run_result_to_json(result));
        return;
    }
    g_autofree char *seconds = g_strdup_printf("%.2f", result->seconds);
    g_autofree char *summary = result->error
        ? g_strndup(result->error->message, strcspn(result->error->message, "\n"))
        : describe_counts(result);
    text_table_add(table, STYLE_PLAIN, result->job);
    text_table_add_number(table, result->number);
    text_table_add(table, STYLE_PLAIN, micros_format(result->started, 0).text);
    text_table_add(table, style_of_status(result->status), run_status_name(result->status));
    text_table_add(table, STYLE_PLAIN, seconds);
    text_table_add(table, STYLE_PLAIN, summary);
}

static void keep_run(const RunResult *result, gpointer runs)
{
    RunResult copy = *result;
    copy.job = g_strdup(result->job);
    copy.error = result->error ? g_error_copy(result->error) : NULL;
    g_array_append_val(runs, copy);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const RunResult *one = a, *other = b;
    return (one->started < other->started) - (one->started > other->started);
}

/* One job's runs stream. Those of several are held, to be put in one order. */
static int show_log(const Invocation *call, GError **error)
{
    g_autoptr(GPtrArray) jobs = config_select_jobs(call->config, call->words, error);
    g_autoptr(TextTable) table = call->json
        ? NULL
        : text_table_new(
            (const char *[]){"JOB", "RUN", "STARTED (UTC)", "STATUS", "SECONDS", "RESULT", NULL});
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(RunResult));
    g_array_set_clear_func(runs, (GDestroyNotify)run_result_clear);
    gint64 most = limit < 0 ? G_MAXINT64 : limit;
    int status = 0;
    for (guint i = 0; jobs && i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        g_autoptr(GError) fault = NULL;
        if (!list_runs(job, most, jobs->len == 1 ? print_run : keep_run,
                       jobs->len == 1 ? (gpointer)table : runs, &fault))
            print_failure(job->name, fault);
        status = exit_status_combine(status, error_exit_status(fault));
    }
    g_array_sort(runs, newest_first);
    for (guint i = 0; i < runs->len && i < most; i++)
        print_run(&g_array_index(runs, RunResult, i), table);
    return status;
}

const Command command_log = {.name = "log",
                             .usage = "[JOB...]",
                             .summary = "List past runs, newest first",
                             .options = options,
                             .run = show_log};
