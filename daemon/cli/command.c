#include "cli/command.h"

#include "base/error.h"

const Job *command_only_job(const Invocation *call, GError **error)
{
    if (g_strv_length(call->words) != 1) {
        error_set(error, ERROR_WRONG, "this command takes the name of one job");
        error_hint(error, "`scdd check --offline` lists the jobs");
        return NULL;
    }
    return config_find_job(call->config, call->words[0], error);
}
