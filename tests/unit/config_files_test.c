/* Finding job files, including them, the ways in which they are saved, and their bounds. */
#include "config/bounds.h"
#include "job_file.h"

#include <sys/stat.h>

#define ONLY(name) "jobs: {" name ": {" PLAIN "}}\n"

static void the_option_beats_the_variable_which_beats_the_folder(void **state G_GNUC_UNUSED)
{
    write_file("scdd.yaml", CONNECTION ONLY("folder"));
    write_file("variable.yaml", CONNECTION ONLY("variable"));
    g_unsetenv("SCDD_CONFIG");
    g_autoptr(Config) by_folder = load_path(NULL);
    assert_jobs(by_folder->jobs, "folder");
    assert_in_scratch(by_folder->path, "scdd.yaml");
    assert_in_scratch(by_folder->folder, ".");
    g_setenv("SCDD_CONFIG", "variable.yaml", TRUE);
    g_autoptr(Config) by_variable = load_path(NULL);
    assert_jobs(by_variable->jobs, "variable");
    g_autoptr(Config) by_option = load_path("./scdd.yaml");
    assert_jobs(by_option->jobs, "folder");
    g_setenv("SCDD_CONFIG", "absent.yaml", TRUE);
    assert_path_refused(NULL, "absent.yaml: No such file");
    assert_path_refused(".", "Is a directory");
}

static void includes_are_read_once_in_order_from_their_own_folder(void **state G_GNUC_UNUSED)
{
    write_file("a[1]/main.yaml", "include: [d/*.yaml, none/*.yaml, '*.yaml']\n" ONLY("main"));
    write_file("a[1]/d/2.yaml", "include: ../main.yaml\n" ONLY("two"));
    write_file("a[1]/d/1.yaml", "include: more/dw.yaml\n" ONLY("one"));
    write_file("a[1]/d/3.yaml", "# none yet\n");
    write_file("a[1]/d/more/dw.yaml", "connections: {dw: {odbc: DSN=dw, password_file: pw}}");
    g_autoptr(Config) config = load_path("a[1]/main.yaml");
    assert_jobs(config->jobs, "main|one|two");
    assert_in_scratch(job_at(config, 0)->connection->password_file, "a[1]/d/more/pw");
}

static void wrong_includes_are_refused(void **state G_GNUC_UNUSED)
{
    write_file("more.yaml", ONLY("j"));
    assert_refused(JOB(PLAIN) "include: more.yaml",
                   "more.yaml:1:8: the job \"j\" is repeated; it is first at /");
    write_file("more.yaml", CONNECTION);
    assert_refused(JOB(PLAIN) "include: more.yaml", "the connection \"dw\" is repeated");
    write_file("more.yaml", "service: {workers: 1}");
    assert_refused("include: more.yaml", "service belongs in the main job file");
    write_file("more.yaml", "\njobz: {}");
    assert_refused("include: more.yaml", "more.yaml:2:1: unknown key");
    assert_refused("include: absent.yaml", "scdd.yaml:1:10: cannot include");
    assert_refused("include: [{a: b}]", "include takes paths and patterns");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    assert_refused("include: pipe", "not a regular file");
}

static char *odbc_as_loaded(const char *path, const char *odbc)
{
    g_autofree char *text = g_strdup_printf("connections: {dw: {odbc: '%s'}}\n" ONLY("j"), odbc);
    write_file(path, text);
    g_autoptr(Config) config = load_path(path);
    return g_strdup(job_at(config, 0)->connection->odbc);
}

static void a_sqlite_file_is_found_beside_the_job_file(void **state G_GNUC_UNUSED)
{
    static const char *const untouched[] = {
        "DRIVER=SQLite3;Database=:memory:", "DRIVER=SQLite3;Database=file:a.db",
        "DRIVER=SQLite3;Database=/a.db", "DRIVER={MariaDB};Database=dw;PWD=a\u00A0b"};
    for (size_t i = 0; i < G_N_ELEMENTS(untouched); i++)
        assert_text_taken(odbc_as_loaded("scdd.yaml", untouched[i]), untouched[i]);
    g_autofree char *file = g_canonicalize_filename("my {db}/a.db", NULL);
    g_autofree char *expected = g_strconcat("driver={SQLite3};DATABASE=", file, ";Timeout=1", NULL);
    assert_text_taken(odbc_as_loaded("my {db}/scdd.yaml", "driver={SQLite3};DATABASE=./a.db;Timeout=1"),
                      expected);
    assert_refused("jobs: {}\nconnections: {dw: {odbc: 'DRIVER=SQLite3;Database={a;b}'}}", "has a semicolon");
}

static void saving_in_another_way_changes_nothing(void **state G_GNUC_UNUSED)
{
    const char *clean =
        CONNECTION "jobs:\n  caf\u00E9:\n    source:\n      query: |\n        SELECT 1\n        FROM s;\n"
                   "    target: t\n    key:\tid\n";
    g_autofree char *expected = frozen_job_of(clean);
    g_autoptr(GString) windows = g_string_new("\uFEFF---\n");
    g_string_append_printf(windows, "%s...\n---\n", clean);
    g_string_replace(windows, "\n", "\r\n", 0);
    static const char *const encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
    for (size_t i = 0; i < G_N_ELEMENTS(encodings); i++) {
        gsize length;
        g_autofree char *bytes = g_convert(windows->str, -1, encodings[i], "UTF-8", NULL, &length, NULL);
        write_bytes("scdd.yaml", bytes, (gssize)length);
        g_autoptr(Config) config = load_path("scdd.yaml");
        assert_text_taken(config_freeze_job(config, job_at(config, 0)), expected);
    }
}

/* `before`, then `line` that many times with "#" as the line's number and "@" as the next one's, then
 * `after`. */
static void write_repeated(const char *before, const char *line, int times, const char *after)
{
    g_autoptr(GString) text = g_string_new(before);
    for (int i = 0; i < times; i++)
        for (const char *at = line; *at; at++)
            if (*at == '#' || *at == '@')
                g_string_append_printf(text, "%d", i + (*at == '@'));
            else
                g_string_append_c(text, *at);
    write_file("scdd.yaml", g_string_append(text, after)->str);
}

static void files_past_the_bounds_are_refused(void **state G_GNUC_UNUSED)
{
    write_file("big.yaml", "");
    assert_int_equal(truncate("big.yaml", MAX_MEBIBYTES * MEBIBYTE + 1), 0);
    assert_path_refused("big.yaml", "too large: the limit is 16 MiB");
    write_repeated("x-a: ", "[", 1000000, "");
    assert_path_refused("scdd.yaml", "nested too deeply");
    write_repeated("x-a: [", "a,", MAX_NODES, "]");
    assert_path_refused("scdd.yaml", "limit of 400000 keys and values");
    write_repeated("x-0: &a0 x\n", "x-@: &a@ [*a#, *a#, *a#]\n", 60, "");
    assert_path_refused("scdd.yaml", "limit of 2000000 keys and values");
    write_repeated("x-0: &a0 {k: v}\n", "x-@: &a@ {<<: [*a#, *a#]}\n", 60, "");
    assert_path_refused("scdd.yaml", "limit of 2000000 keys and values");
    g_autofree char *long_text = g_strnfill(MEBIBYTE, 'x');
    g_autofree char *anchored = g_strconcat("x-a: &a ", long_text, "\n", NULL);
    write_repeated(anchored, "x-#: *a\n", MAX_EXPANDED_MEBIBYTES, "");
    assert_path_refused("scdd.yaml", "limit of 64 MiB");
    write_repeated("", "%TAG !t#! x\n", 100000, "---\n");
    assert_path_refused("scdd.yaml", "too many %TAG lines");
    write_repeated("include:\n", "- scdd.yaml\n", MAX_FILES + 1, "");
    assert_path_refused("scdd.yaml", "too many files");
    write_repeated("jobs:\n", "  j#: {}\n", MAX_JOBS + 1, "");
    assert_path_refused("scdd.yaml", "too many jobs");
    write_repeated("jobs: {", "n", MAX_NAME_BYTES + 1, ": {}}");
    assert_path_refused("scdd.yaml", "from 1 to 200 bytes");
}

static void the_longest_chain_of_jobs_is_put_in_order(void **state G_GNUC_UNUSED)
{
    write_repeated(CONNECTION "x-j: &j {" PLAIN ", timezone: asia/tokyo}\njobs:\n",
                   "  j#: {<<: *j, depends_on: J@}\n", MAX_JOBS - 1, "  j19999: *j\n");
    g_autoptr(Config) config = load_path("scdd.yaml");
    assert_string_equal(job_at(config, 0)->name, "j19999");
    assert_string_equal(job_at(config, MAX_JOBS - 1)->name, "j0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_option_beats_the_variable_which_beats_the_folder),
        cmocka_unit_test(includes_are_read_once_in_order_from_their_own_folder),
        cmocka_unit_test(wrong_includes_are_refused),
        cmocka_unit_test(a_sqlite_file_is_found_beside_the_job_file),
        cmocka_unit_test(saving_in_another_way_changes_nothing),
        cmocka_unit_test(files_past_the_bounds_are_refused),
        cmocka_unit_test(the_longest_chain_of_jobs_is_put_in_order),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
