#include "support/project.h"

#define EXIT_OPTION "exitcode=" G_STRINGIFY(SANITIZER_STATUS)

Project *project_new(const char *odbc)
{
    Project *project = g_new0(Project, 1);
    project->folder = rig_folder("project");
    project->file = project_path(project, "scdd.yaml");
    project->odbc = g_strdup(odbc);
    project->env = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    project_setenv(project, "ASAN_OPTIONS", EXIT_OPTION);
    project_setenv(project, "UBSAN_OPTIONS", EXIT_OPTION ":print_stacktrace=1");
    project_setenv(project, "LSAN_OPTIONS", LEAK_OPTIONS);
    project_setenv(project, "G_DEBUG", "fatal-criticals");
    project_setenv(project, "G_SLICE", "always-malloc");
    /* Whatever runs the tests, scdd must not find its job file, its socket or its service manager. */
    project_setenv(project, "SCDD_CONFIG", project->file);
    project_setenv(project, "RUNTIME_DIRECTORY", project->folder);
    project_setenv(project, "NOTIFY_SOCKET", NULL);
    project_setenv(project, "JOURNAL_STREAM", NULL);
    return project;
}

void project_free(Project *project)
{
    g_free(project->folder);
    g_free(project->file);
    g_free(project->odbc);
    g_ptr_array_unref(project->env);
    g_free(project);
}

void project_write(Project *project, const char *format, ...)
{
    RIG_FORMAT(rest, format);
    g_autofree char *odbc = rig_replace(project->odbc, "'", "''");
    g_autofree char *text = g_strdup_printf("connections:\n  dw: {odbc: '%s'}\n%s\n", odbc, rest);
    rig_write_file(project->file, text);
}

char *project_path(const Project *project, const char *name)
{
    return g_build_filename(project->folder, name, NULL);
}

void project_setenv(Project *project, const char *name, const char *value)
{
    g_ptr_array_add(project->env, g_strjoin("=", name, value, NULL));
}

const char *project_program(void)
{
    static char *path;
    if (!path)
        path = g_canonicalize_filename(g_getenv("SCDD") ? g_getenv("SCDD") : SCDD_PROGRAM, NULL);
    return path;
}

Process *project_spawn(Project *project, const char *const *argv)
{
    return process_start(
        argv, &(ProcessOptions){.folder = project->folder, .env = (const char *const *)project->env->pdata});
}

Process *project_start(Project *project, const char *format, ...)
{
    RIG_FORMAT(words, format);
    g_autofree char *program = g_shell_quote(project_program());
    g_autofree char *line = g_strjoin(" ", program, words, NULL);
    g_auto(GStrv) argv = NULL;
    if (!g_shell_parse_argv(line, NULL, &argv, NULL))
        rig_fail("cannot split into words: %s", words);
    return project_spawn(project, (const char *const *)argv);
}

Outcome *project_run(Project *project, const char *format, ...)
{
    RIG_FORMAT(words, format);
    Outcome *outcome = process_finish(project_start(project, "%s", words));
    if (outcome->status == SANITIZER_STATUS)
        rig_fail("scdd %s:\n%s", words, outcome->err);
    return outcome;
}

void project_expect(Project *project, int status, const char *format, ...)
{
    RIG_FORMAT(words, format);
    g_autoptr(Outcome) outcome = project_run(project, "%s", words);
    outcome_expect(outcome, status);
}
