#include "command/plan.h"
#include "base/error.h"
#include "base/json.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/table.h"
#include "session/interrupt.h"
#include "store/values.h"

static char *as_of;
static gboolean rows, full, retry_rejects, backfill, verbose;

static const GOptionEntry options[] = {
    {"rows", 0, 0, G_OPTION_ARG_NONE, &rows, "List each row that would change something", NULL},
    {"as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "Use this as the run's time", "TIME"},
    {"full", 0, 0, G_OPTION_ARG_NONE, &full, "Read every row, whatever the watermark", NULL},
    {"retry-rejects", 0, 0, G_OPTION_ARG_NONE, &retry_rejects, "Also read the rows that were set aside",
     NULL},
    {"backfill", 0, 0, G_OPTION_ARG_NONE, &backfill, "Also load the older snapshots that never were", NULL},
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show the time of each statement", NULL},
    G_OPTION_ENTRY_NULL,
};

static void append_value(GString *text, const json_t *value)
{
    g_autofree char *shown = json_text(value);
    g_string_append(text, json_is_null(value) ? "NULL" : shown);
}

static char *describe_changes(json_t *changes, RowType type)
{
    GString *text = g_string_new(NULL);
    const char *column;
    json_t *pair;
    json_object_foreach(changes, column, pair)
    {
        g_string_append_printf(text, "%s%s: ", text->len ? ", " : "", column);
        if (type != ROW_NEW)
            append_value(text, json_array_get(pair, 0));
        g_string_append(text, type == ROW_NEW || type == ROW_DELETED ? "" : " -> ");
        if (type != ROW_DELETED)
            append_value(text, json_array_get(pair, 1));
    }
    return g_string_free(text, FALSE);
}

static void print_row(json_t *row, gpointer table)
{
    observer_finish();
    if (!table) {
        print_json(json_incref(row));
        return;
    }
    RowType type = json_integer_value(json_object_get(row, "scd_row_type"));
    g_autofree char *label = g_strdup_printf("%d %c %s", type, row_type_letter(type), row_type_name(type));
    g_autofree char *key = key_to_text(json_object_get(row, "key"));
    g_autofree char *changes = describe_changes(json_object_get(row, "changes"), type);
    text_table_add(table,
                   type == ROW_NEW           ? STYLE_GOOD
                       : type == ROW_DELETED ? STYLE_BAD
                                             : STYLE_WARNING,
                   label);
    text_table_add(table, STYLE_PLAIN, key);
    text_table_add(table, STYLE_PLAIN, changes);
}

static void print_summary(const RunResult *result)
{
    g_autofree char *counts = describe_counts(result);
    print_styled(stdout, STYLE_BOLD, result->job);
    fputs(": ", stdout);
    if (result->status == RUN_OK || result->status == RUN_REFUSED)
        printf("%s; ", counts);
    static const char *const verdicts[] = {"a run would load this", "a run would wait",
                                           "a run would be refused", "a run would fail"};
    print_styled(stdout, style_of_status(result->status),
                 result->error || result->written ? verdicts[result->status] : "a run would change nothing");
    putchar('\n');
}

static int plan_one(const Invocation *call, const Job *job, const RunOptions *how)
{
    g_auto(RunResult) result = {0};
    TextTable *table = call->json ? NULL : text_table_new((const char *[]){"TYPE", "KEY", "CHANGES", NULL});
    plan_job(job, how, print_row, table, &result);
    observer_finish();
    if (table) {
        text_table_finish(table);
        print_summary(&result);
    } else if (!rows) {
        print_json(run_result_to_json(&result));
    }
    if (result.notice)
        print_notice(job->name, result.notice);
    if (result.error)
        print_failure(job->name, result.error);
    return error_exit_status(result.error);
}

static int plan(const Invocation *call, GError **error)
{
    RunOptions how = {.full = full,
                      .retry_rejects = retry_rejects,
                      .backfill = backfill,
                      .lists_rows = rows,
                      .observer = observer_new(verbose)};
    g_autoptr(GPtrArray) jobs =
        parse_as_of(as_of, &how.as_of, error) ? config_select_jobs(call->config, call->words, error) : NULL;
    int status = 0;
    interrupt_watch_signals();
    for (guint i = 0; jobs && i < jobs->len && !interrupt_signalled(); i++)
        status = exit_status_combine(status, plan_one(call, jobs->pdata[i], &how));
    return status;
}

const Command command_plan = {.name = "plan",
                              .usage = "[JOB...]",
                              .summary = "Say what a run would do, and write nothing",
                              .options = options,
                              .run = plan};
