#include "command/changes.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/table.h"
#include "store/values.h"

static gint64 run = G_MININT64, since = G_MININT64;

static const GOptionEntry options[] = {
    {"run", 0, 0, G_OPTION_ARG_INT64, &run, "List those of run N, not of the newest that changed the target",
     "N"},
    {"since", 0, 0, G_OPTION_ARG_INT64, &since, "List those of the runs after run N", "N"},
    G_OPTION_ENTRY_NULL,
};

static void print_change(json_t *change, gpointer table)
{
    if (!table) {
        print_json(json_incref(change));
        return;
    }
    g_autofree char *key = key_to_text(json_object_get(change, "key")),
                    *surrogate = value_to_text(json_object_get(change, "surrogate_key"));
    text_table_add_number(table, json_integer_value(json_object_get(change, "run")));
    text_table_add(table, STYLE_PLAIN, json_string_value(json_object_get(change, "action")));
    text_table_add(table, STYLE_PLAIN, key);
    text_table_add(table, STYLE_PLAIN, surrogate);
}

static int changes(const Invocation *call, GError **error)
{
    if (run != G_MININT64 && since != G_MININT64)
        return error_set(error, ERROR_WRONG, "give only one of --run and --since");
    if ((run != G_MININT64 && run < 1) || (since != G_MININT64 && (since < 0 || since == G_MAXINT64)))
        return error_set(error, ERROR_WRONG, "runs are numbered from 1, and --since 0 lists them all");
    const Job *job = command_only_job(call, error);
    g_autoptr(TextTable) table =
        call->json ? NULL : text_table_new((const char *[]){"RUN", "ACTION", "KEY", "SURROGATE KEY", NULL});
    if (job && !list_written(job, (RunChoice){MAX(run, 0), MAX(since, -1)}, print_change, table, error))
        g_prefix_error(error, "job %s: ", job->name);
    return 0;
}

const Command command_changes = {.name = "changes",
                                 .usage = "JOB",
                                 .summary = "List the versions that a run wrote",
                                 .options = options,
                                 .run = changes};
