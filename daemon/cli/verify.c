#include "command/verify.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/table.h"
#include "service/hooks.h"
#include "session/interrupt.h"
#include "store/values.h"

static gboolean repair;

static const GOptionEntry options[] = {
    {"repair", 0, 0, G_OPTION_ARG_NONE, &repair,
     "End each version no later than the next starts, and set the flags to match", NULL},
    G_OPTION_ENTRY_NULL,
};

static void print_fault(json_t *fault, gpointer table)
{
    if (!table) {
        print_json(json_incref(fault));
        return;
    }
    g_autofree char *name =
        g_strdelimit(g_strdup(json_string_value(json_object_get(fault, "fault"))), "_", ' ');
    g_autofree char *key = key_to_text(json_object_get(fault, "key"));
    g_autofree char *place = json_object_get(fault, "table")
        ? g_strdup_printf("%s in %s.%s", name, json_string_value(json_object_get(fault, "table")),
                          json_string_value(json_object_get(fault, "column")))
        : NULL;
    text_table_add(table, STYLE_BAD, place ? place : name);
    text_table_add(table, STYLE_PLAIN, key);
}

static int repair_job(const Invocation *call, const Job *job)
{
    g_auto(RunResult) result = {0};
    interrupt_watch_signals();
    repair_dimension(job, &(RunOptions){.observer = observer_new(FALSE)}, &result);
    observer_finish();
    hooks_start(call->config, job, &result);
    return print_result(&result, call->json);
}

static int verify_job(const Invocation *call, const Job *job)
{
    g_autoptr(GError) error = NULL;
    gint64 faults = 0;
    TextTable *table = call->json ? NULL : text_table_new((const char *[]){"FAULT", "KEY", NULL});
    verify_dimension(job, print_fault, table, &faults, &error);
    g_clear_pointer(&table, text_table_finish);
    if (!error && faults) {
        error_set(&error, ERROR_REFUSED, "%s has %" G_GINT64_FORMAT " %s", job->target.table, faults,
                  faults == 1 ? "fault" : "faults");
        if (repair)
            error_hint(&error, "only you can tell what these rows should be; `scdd show %s KEY` shows them",
                       job->name);
        else
            error_hint(&error, "`scdd verify %s --repair` mends overlaps, flags and facts, and can be undone",
                       job->name);
    }
    if (error) {
        print_failure(job->name, error);
    } else if (!call->json) {
        print_styled(stdout, STYLE_BOLD, job->name);
        fputs(": ", stdout);
        print_styled(stdout, STYLE_GOOD, "no faults");
        putchar('\n');
    }
    return error_exit_status(error);
}

static int verify(const Invocation *call, GError **error)
{
    g_autoptr(GPtrArray) jobs = config_select_jobs(call->config, call->words, error);
    int status = 0;
    for (guint i = 0; jobs && i < jobs->len; i++) {
        int repaired = repair ? repair_job(call, jobs->pdata[i]) : 0;
        status = exit_status_combine(status, repaired ? repaired : verify_job(call, jobs->pdata[i]));
    }
    return status;
}

const Command command_verify = {.name = "verify",
                                .usage = "[JOB...]",
                                .summary = "Find broken history, whoever wrote it",
                                .options = options,
                                .run = verify};
