#include "base/json.h"
#include "cli/command.h"
#include "cli/table.h"
#include "command/records.h"

static void print_reject(json_t *reject, gpointer table)
{
    if (!table) {
        print_json(json_incref(reject));
        return;
    }
    g_autofree char *row = json_text(json_object_get(reject, "row"));
    text_table_add_number(table, json_integer_value(json_object_get(reject, "run")));
    text_table_add(table, STYLE_WARNING, json_string_value(json_object_get(reject, "reason")));
    text_table_add(table, STYLE_PLAIN, row);
}

static int print_rejects(const Invocation *call, GError **error)
{
    const Job *job = command_only_job(call, error);
    g_autoptr(TextTable) table =
        call->json ? NULL : text_table_new((const char *[]){"RUN", "REASON", "ROW", NULL});
    if (job && !list_rejects(job, print_reject, table, error))
        g_prefix_error(error, "job %s: ", job->name);
    return 0;
}

const Command command_rejects = {.name = "rejects",
                                 .usage = "JOB",
                                 .summary = "List the bad rows that were set aside",
                                 .run = print_rejects};
