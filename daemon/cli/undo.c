#include "command/undo.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/client.h"
#include "service/hooks.h"
#include "session/interrupt.h"

static gboolean force;

static const GOptionEntry options[] = {
    {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Undo a run even though it deleted its rows from staging",
     NULL},
    G_OPTION_ENTRY_NULL,
};

static int undo(const Invocation *call, GError **error)
{
    const Job *job = command_only_job(call, error);
    g_auto(RunResult) undone = {0};
    interrupt_watch_signals();
    if (!job)
        return 0;
    if (!undo_job(job, force, &undone, error)) {
        g_prefix_error(error, "job %s: ", job->name);
        return 0;
    }
    tell_service_of_pause(call->config, job, TRUE);
    const Job *other =
        g_str_equal(undone.job, job->name) ? NULL : config_find_job(call->config, undone.job, NULL);
    if (other)
        tell_service_of_pause(call->config, other, TRUE);
    hooks_start(call->config, job, &undone);
    undone.notice = g_strdup_printf(
        "paused, so that its schedule does not load the same again; `scdd resume %s` restarts it",
        undone.job);
    if (!g_str_equal(undone.job, job->name)) {
        g_autofree char *also = g_strdup_printf("%s, which has the same target, is paused too", job->name);
        run_result_note(&undone, also);
    }
    return print_result(&undone, call->json);
}

const Command command_undo = {.name = "undo",
                              .usage = "JOB",
                              .summary = "Take back the newest run that changed the target",
                              .options = options,
                              .run = undo};
