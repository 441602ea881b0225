#include "base/error.h"
#include "base/names.h"
#include "cli/command.h"
#include "cli/print.h"
#include "config/load.h"
#include "service/hooks.h"

#include <locale.h>
#include <stdio.h>

static const Command *const commands[] = {
    &command_run,    &command_check, &command_plan,    &command_serve, &command_trigger,
    &command_status, &command_pause, &command_resume,  &command_log,   &command_show,
    &command_verify, &command_undo,  &command_changes, &command_erase, &command_rejects,
    &command_sql,    &command_init,  &command_worker,  NULL,
};

static void print_usage(FILE *stream)
{
    fputs("Usage: scdd COMMAND [OPTION...]\n\nKeeps slowly changing dimensions in a database.\n\nCommands:\n",
          stream);
    for (const Command *const *command = commands; *command; command++)
        if ((*command)->summary)
            fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    fputs("\nEvery command takes -c FILE, --json and --help. `scdd --version` prints the version.\n", stream);
}

static const Command *find_command(const char *name, GError **error)
{
    const char *names[G_N_ELEMENTS(commands)] = {0};
    for (size_t i = 0; commands[i]; i++) {
        if (g_str_equal(name, commands[i]->name))
            return commands[i];
        names[i] = commands[i]->name;
    }
    const char *nearest = names_nearest(name, names);
    error_set(error, ERROR_WRONG, "there is no command \"%s\"", name);
    if (nearest)
        error_hint(error, "did you mean \"%s\"?", nearest);
    else
        error_hint(error, "`scdd --help` lists the commands");
    return NULL;
}

static int invoke(const Command *command, int argc, char **argv, GError **error)
{
    g_autofree char *config_path = NULL;
    g_auto(GStrv) words = NULL;
    Invocation call = {0};
    /* As file names, the arguments keep their bytes in any locale. */
    const GOptionEntry common[] = {
        {"config", 'c', 0, G_OPTION_ARG_FILENAME, &config_path, "The job file", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &call.json, "Print one JSON object a line", NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &words, NULL, command->usage},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *program = g_strconcat("scdd ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, command->summary);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_option_context_add_main_entries(context, common, NULL);
    g_autoptr(GError) mistake = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &mistake)) {
        error_set(error, ERROR_WRONG, "%s", mistake->message);
        return error_hint(error, "`%s --help` lists the options", program);
    }

    g_autoptr(Config) config = NULL;
    if (!command->loads_own_config
        && !(config = (command->offline && *command->offline ? config_load_offline : config_load)(config_path,
                                                                                                  error)))
        return 0;
    call.config_path = config_path;
    call.words = words ? words : (char *[]){NULL};
    call.config = config;
    int status = command->run(&call, error);
    fflush(stdout);
    hooks_finish(TRUE);
    return status;
}

/* The options that every command takes may also stand before it. */
static int position_of_command(int argc, char **argv)
{
    int at = 1;
    while (at < argc && argv[at][0] == '-')
        at += g_str_equal(argv[at], "-c") || g_str_equal(argv[at], "--config") ? 2 : 1;
    return at;
}

int main(int argc, char **argv)
{
    /* scdd's text is UTF-8 wherever it runs, and its numbers have a decimal point. Drivers ask the
     * environment. */
    hooks_note_environment();
    g_setenv("LC_ALL", "C.UTF-8", TRUE);
    setlocale(LC_CTYPE, "C.UTF-8");
    const char *first = argc > 1 ? argv[1] : "";
    if (g_str_equal(first, "--version")) {
        puts("scdd " SCDD_VERSION);
        return 0;
    }
    gboolean asks_help =
        g_str_equal(first, "--help") || g_str_equal(first, "-h") || g_str_equal(first, "help");
    int at = position_of_command(argc, argv);
    if (asks_help || at >= argc) {
        print_usage(asks_help ? stdout : stderr);
        return asks_help ? 0 : ERROR_WRONG;
    }

    g_autoptr(GError) error = NULL;
    const Command *command = find_command(argv[at], &error);
    for (; at > 1; at--)
        argv[at] = argv[at - 1];
    int status = command ? invoke(command, argc - 1, argv + 1, &error) : 0;
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        error_set(&error, ERROR_FAILED, "cannot write to standard output");
    if (error)
        print_failure(NULL, error);
    return exit_status_combine(status, error_exit_status(error));
}
