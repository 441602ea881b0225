#include "command/check.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/print.h"

static gboolean offline;

static const GOptionEntry options[] = {
    {"offline", 0, 0, G_OPTION_ARG_NONE, &offline, "Check the file only, and connect to nothing", NULL},
    G_OPTION_ENTRY_NULL,
};

static void print_verdict(const Invocation *call, const Job *job, const GPtrArray *warnings,
                          const GError *fault)
{
    json_t *listed = json_array();
    for (guint i = 0; i < warnings->len; i++) {
        g_autofree char *warning = g_strconcat("warning: ", warnings->pdata[i], NULL);
        print_notice(job->name, warning);
        json_array_append_new(listed, json_string(warnings->pdata[i]));
    }
    RunStatus status = fault ? RUN_FAILED : RUN_OK;
    json_auto_t *verdict =
        json_pack("{s:s, s:s, s:s?, s:o}", "job", job->name, "status", run_status_name(status), "error",
                  fault ? fault->message : NULL, "warnings", listed);
    if (call->json) {
        print_json(json_incref(verdict));
    } else {
        print_styled(stdout, STYLE_BOLD, job->name);
        fputs(": ", stdout);
        print_styled(stdout, style_of_status(status), run_status_name(status));
        putchar('\n');
    }
    if (fault)
        print_failure(job->name, fault);
}

static int check(const Invocation *call, GError **error)
{
    g_autoptr(GPtrArray) jobs = config_select_jobs(call->config, call->words, error);
    int status = 0;
    for (guint i = 0; jobs && i < jobs->len; i++) {
        g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
        g_autoptr(GError) fault = NULL;
        const char *awaited = offline ? NULL : awaited_source(jobs->pdata[i], call->config->jobs);
        if (awaited)
            g_ptr_array_add(warnings,
                            g_strdup_printf("%s does not exist until an earlier job creates it, so this job "
                                            "was not checked against its tables",
                                            awaited));
        if (check_dialects(jobs->pdata[i], offline ? warnings : NULL, &fault) && !offline && !awaited)
            check_job(jobs->pdata[i], warnings, &fault);
        print_verdict(call, jobs->pdata[i], warnings, fault);
        status = exit_status_combine(status, error_exit_status(fault));
    }
    return status;
}

const Command command_check = {.name = "check",
                               .usage = "[JOB...]",
                               .summary = "Check the job file, and the jobs against their tables",
                               .options = options,
                               .offline = &offline,
                               .run = check};
