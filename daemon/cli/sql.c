#include "base/error.h"
#include "cli/command.h"
#include "cli/print.h"
#include "command/script.h"

static gboolean setup, lookup, explain;
static char *account;

static const GOptionEntry options[] = {
    {"setup", 0, 0, G_OPTION_ARG_NONE, &setup,
     "Print the DDL for what is missing, for an account that may create tables", NULL},
    {"grant", 0, 0, G_OPTION_ARG_FILENAME, &account,
     "With --setup, also print the least GRANTs that the job needs", "ACCOUNT"},
    {"lookup", 0, 0, G_OPTION_ARG_NONE, &lookup, "Print the join that gives a fact its version", NULL},
    {"explain", 0, 0, G_OPTION_ARG_NONE, &explain,
     "Print the engine's plans for the statements that take the time", NULL},
    G_OPTION_ENTRY_NULL,
};

static void print_as_comment(const char *text)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (GStrv line = lines; *line && (**line || line[1]); line++)
        printf("--   %s\n", *line);
}

static void print_statement(const Statement *statement, const char *plan, gpointer call)
{
    if (((const Invocation *)call)->json) {
        for (GStrv part = statement->parts; *part; part++)
            print_json(json_pack("{s:s, s:s, s:s*}", "name", statement->name, "sql", *part, "plan", plan));
        return;
    }
    printf("-- %s\n%s", statement->name, statement->comment);
    for (GStrv part = statement->parts; *part; part++)
        printf("%s;\n", *part);
    if (plan)
        print_as_comment(plan);
    putchar('\n');
}

static int print_sql(const Invocation *call, GError **error)
{
    if (setup + lookup + explain > 1)
        return error_set(error, ERROR_WRONG, "give only one of --setup, --lookup and --explain");
    if (account && !setup)
        return error_set(error, ERROR_WRONG, "--grant goes with --setup");
    const Job *job = command_only_job(call, error);
    Script script = setup ? SCRIPT_SETUP : lookup ? SCRIPT_LOOKUP : explain ? SCRIPT_EXPLAIN : SCRIPT_RUN;
    if (job && !script_job(job, script, account, print_statement, (gpointer)call, error))
        g_prefix_error(error, "job %s: ", job->name);
    return 0;
}

const Command command_sql = {.name = "sql",
                             .usage = "JOB",
                             .summary = "Print the statements of a run, its DDL, or the lookup for facts",
                             .options = options,
                             .run = print_sql};
