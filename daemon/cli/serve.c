#include "base/error.h"
#include "cli/command.h"
#include "cli/print.h"
#include "service/service.h"

static void print_run_as_json(const RunResult *result)
{
    print_json(run_result_to_json(result));
    fflush(stdout);
    /* A reader that has left is no reason for the service to end badly. */
    clearerr(stdout);
}

static int serve(const Invocation *call, GError **error)
{
    if (call->words[0]) {
        error_set(error, ERROR_WRONG, "`scdd serve` serves every job, and takes no names");
        return error_hint(error, "name the job file with -c FILE");
    }
    ServiceOptions options = {.config_path = call->config_path,
                              .reporter = {describe_counts, call->json ? print_run_as_json : NULL}};
    service_run(&options, error);
    return 0;
}

const Command command_serve = {.name = "serve",
                               .usage = "",
                               .summary = "Run the service, in the foreground",
                               .loads_own_config = TRUE,
                               .run = serve};
