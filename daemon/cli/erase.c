#include "command/erase.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/print.h"
#include "service/hooks.h"
#include "session/interrupt.h"

static Erasure erasure;
static gboolean verbose;

static const GOptionEntry options[] = {
    {"keys-from", 0, 0, G_OPTION_ARG_FILENAME, &erasure.path,
     "A file with a key a line, and tabs between its parts", "FILE"},
    {"dry-run", 0, 0, G_OPTION_ARG_NONE, &erasure.is_dry, "Say what would be blanked, and write nothing",
     NULL},
    {"lift", 0, 0, G_OPTION_ARG_NONE, &erasure.lifts, "Let runs load the keys' values again", NULL},
    {"verbose", 'v', 0, G_OPTION_ARG_NONE, &verbose, "Show the time of each statement", NULL},
    G_OPTION_ENTRY_NULL,
};

static int erase(const Invocation *call, GError **error)
{
    const Job *job =
        call->words[0] ? config_find_job(call->config, call->words[0], error) : command_only_job(call, error);
    if (!job)
        return 0;
    g_auto(RunResult) result = {0};
    Observer observer = observer_new(verbose);
    erasure.key = call->words + 1;
    interrupt_watch_signals();
    erase_keys(job, &erasure, &observer, &result);
    observer_finish();
    if (result.number)
        hooks_start(call->config, job, &result);
    return print_result(&result, call->json);
}

const Command command_erase = {.name = "erase",
                               .usage = "JOB [KEY...]",
                               .summary = "Blank a person's values in every version, for good",
                               .options = options,
                               .run = erase};
