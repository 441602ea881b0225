/* page_test [--update] PAGE: executes the examples of a Markdown page, and compares what they print with what
   the page shows. With --update it rewrites the output that differs. docs/testing.md describes the blocks. */
#include "support/project.h"

#include <stdio.h>

static const char *page;
static gboolean update;

typedef struct {
    GStrv lines;
    size_t next;
    GString *rewritten; /* the page so far */
    Project *project;
    int commands;
} Reader;

static const char *take_line(Reader *reader)
{
    g_string_append_printf(reader->rewritten, "%s\n", reader->lines[reader->next]);
    return reader->lines[reader->next++];
}

static gboolean block_ends(const Reader *reader)
{
    if (!reader->lines[reader->next])
        rig_fail("the block has no end");
    return g_str_has_prefix(reader->lines[reader->next], "```");
}

static void start_afresh(Reader *reader)
{
    g_clear_pointer(&reader->project, project_free);
    reader->project = project_new("");
    g_autofree char *folder = g_path_get_dirname(project_program());
    g_autofree char *path = g_strjoin(":", folder, g_getenv("PATH"), NULL);
    project_setenv(reader->project, "PATH", path);
    project_setenv(reader->project, "HOME", reader->project->folder);
    project_setenv(reader->project, "SCDD_CONFIG", NULL);
}

static char *execute(Reader *reader, const char *command)
{
    g_autofree char *script = g_strconcat("exec 2>&1\n", command, NULL);
    g_autoptr(Outcome) outcome =
        process_finish(project_spawn(reader->project, (const char *[]){"sh", "-c", script, NULL}));
    g_autoptr(GRegex) padding = g_regex_new(" +$", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *output = g_regex_replace_literal(padding, outcome->out, -1, 0, "", 0, NULL);
    return outcome->status ? g_strdup_printf("%s[exit status %d]\n", output, outcome->status)
                           : g_steal_pointer(&output);
}

/* A duration such as "0.04 s" matches any other, and "..." any text within a line or, alone, any lines. */
static gboolean output_matches(const char *shown, const char *printed)
{
    static const char *const wildcards[][2] = {
        {"^(\\\\\\.){3}\n", "(?:.*\n)*"},
        {"(\\\\\\.){3}", ".*"},
        {"\\d+\\\\\\.\\d+(?= ?s\\b)", "[0-9.]+"},
    };
    g_autofree char *pattern = g_regex_escape_string(shown, -1);
    for (size_t i = 0; i < G_N_ELEMENTS(wildcards); i++) {
        g_autoptr(GRegex) wildcard = g_regex_new(wildcards[i][0], G_REGEX_MULTILINE, 0, NULL);
        g_autofree char *before = pattern;
        pattern = g_regex_replace_literal(wildcard, before, -1, 0, wildcards[i][1], 0, NULL);
    }
    g_autofree char *whole = g_strconcat("\\A", pattern, "\\z", NULL);
    return g_regex_match_simple(whole, printed, 0, 0);
}

static void play_command(Reader *reader)
{
    rig_set_place("%s:%zu", page, reader->next + 1);
    if (!g_str_has_prefix(reader->lines[reader->next], "$ "))
        rig_fail("a console block starts with \"$ \"");
    g_autoptr(GString) command = g_string_new(take_line(reader) + 2);
    while (!block_ends(reader) && g_str_has_suffix(command->str, "\\"))
        g_string_append_printf(command, "\n%s", take_line(reader));
    g_autoptr(GString) shown = g_string_new(NULL);
    while (!block_ends(reader) && !g_str_has_prefix(reader->lines[reader->next], "$ "))
        g_string_append_printf(shown, "%s\n", reader->lines[reader->next++]);

    g_autofree char *printed = execute(reader, command->str);
    gboolean same = output_matches(shown->str, printed);
    if (!same && !update)
        rig_fail("$ %s\nprints:\n%sand the page shows:\n%s", command->str, printed, shown->str);
    g_string_append(reader->rewritten, same ? shown->str : printed);
    reader->commands++;
}

static void save_block(Reader *reader, const char *name)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (!block_ends(reader))
        g_string_append_printf(text, "%s\n", take_line(reader));
    g_autofree char *path = project_path(reader->project, name);
    rig_write_file(path, text->str);
}

static void play_sql(Reader *reader, const char *database)
{
    rig_set_place("%s:%zu", page, reader->next);
    save_block(reader, ".block.sql");
    g_autofree char *command = g_strdup_printf("sqlite3 -bail %s < .block.sql", database);
    g_autofree char *printed = execute(reader, command);
    if (*printed)
        rig_fail("%s", printed);
}

static void play_block(Reader *reader, const char *fence)
{
    if (g_str_equal(fence, "```console"))
        while (!block_ends(reader))
            play_command(reader);
    else if (strstr(fence, " file="))
        save_block(reader, strchr(fence, '=') + 1);
    else if (strstr(fence, " sqlite="))
        play_sql(reader, strchr(fence, '=') + 1);
    while (!block_ends(reader))
        take_line(reader);
    take_line(reader);
}

static void the_page_shows_what_its_examples_print(G_GNUC_UNUSED void **state)
{
    g_autofree char *text = g_strchomp(rig_read_file(page));
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    g_autoptr(GString) rewritten = g_string_new(NULL);
    Reader reader = {.lines = lines, .rewritten = rewritten};
    start_afresh(&reader);
    while (lines[reader.next]) {
        const char *line = take_line(&reader);
        if (g_str_has_prefix(line, "## "))
            start_afresh(&reader);
        else if (g_str_has_prefix(line, "```"))
            play_block(&reader, line);
    }
    project_free(reader.project);
    if (reader.commands == 0)
        rig_fail("%s has no console block", page);
    if (update)
        rig_write_file(page, rewritten->str);
}

int main(int argc, char **argv)
{
    update = argc == 3 && g_str_equal(argv[1], "--update");
    if (argc != 2 + update)
        rig_quit("Usage: page_test [--update] PAGE");
    page = argv[argc - 1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_page_shows_what_its_examples_print)};
    return rig_run_tests(tests, G_N_ELEMENTS(tests));
}
