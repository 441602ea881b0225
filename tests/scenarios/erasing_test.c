/* What an erase must show beyond the scenarios in cases/living.yaml. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)
#define JOB                                                                                                  \
    "jobs: {j: {source: {table: stg, changed_at: ts, after_load: delete}, key: id, personal: name, target: " \
    "dim,\n"                                                                                                 \
    "           on_bad_row: reject}}"

static gboolean file_holds(const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(database->folder, name, NULL), *bytes = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &bytes, &size, NULL) && memmem(bytes, size, text, strlen(text));
}

static void no_table_and_no_file_keeps_the_value(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int, name varchar(20), ts $time)");
    project_write(project, JOB);
    static const char *const runs[] = {
        "(1, 'Quercus', '2024-03-01'), (1, 'Quercus', '2024-03-21'), (2, 'elm', '2024-03-01')",
        "(1, 'Quercus robur', '2024-03-11'), (1, 'Quercus', NULL)"};
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        EXEC("INSERT INTO stg VALUES %s", runs[i]);
        project_expect(project, 0, "run j");
    }
    g_auto(GStrv) before = link_tables_holding(database->link, "Quercus");
    assert_true(g_strv_length(before) >= 4);
    assert_true(database->server || file_holds("dw.db", "Quercus") || file_holds("dw.db-wal", "Quercus"));
    project_expect(project, 0, "erase j 1");
    g_auto(GStrv) after = link_tables_holding(database->link, "Quercus");
    assert_null(after[0]);
    assert_false(file_holds("dw.db", "Quercus") || file_holds("dw.db-wal", "Quercus"));
}

static guint statements_to_erase(int first, int count)
{
    g_autoptr(GString) keys = g_string_new(NULL);
    for (int key = first; key < first + count; key++)
        g_string_append_printf(keys, "%d\n", key);
    g_autofree char *path = project_path(project, "keys.txt");
    rig_write_file(path, keys->str);
    g_autoptr(Outcome) outcome = project_run(project, "erase j --keys-from keys.txt --verbose");
    outcome_expect(outcome, 0);
    g_auto(GStrv) lines = g_strsplit(outcome->err, "\n", 0);
    guint statements = 0;
    /* Those that only carry the keys to the server do not count. */
    for (GStrv line = lines; *line; line++)
        statements += !strstr(*line, "insert_given_keys") && !strstr(*line, "savepoint");
    return statements;
}

static void many_keys_take_one_pass(G_GNUC_UNUSED void **state)
{
    enum { KEYS = 10000 };
    EXEC("CREATE TABLE digits (n int)");
    EXEC("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
    EXEC("CREATE TABLE stg (id int, name varchar(20), ts $time)");
    EXEC("INSERT INTO stg (id, name) SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n, 'oak' "
         "FROM digits a, digits b, digits c, digits d");
    EXEC("INSERT INTO stg (id, name) VALUES (-1, 'elm'), (-2, 'fir')");
    EXEC("UPDATE stg SET ts = '2024-03-01'");
    project_write(project, JOB);
    project_expect(project, 0, "run j");
    guint for_one = statements_to_erase(-1, 1);
    if (statements_to_erase(0, KEYS) > for_one + 10)
        rig_fail("one key takes only %u statements", for_one);
    link_expect(database->link, "SELECT name FROM dim WHERE name IS NOT NULL", "fir");
}

/* Only a file without a write-ahead log can change its page size. */
static void a_sqlite_file_keeps_its_page_size(G_GNUC_UNUSED void **state)
{
    EXEC("PRAGMA journal_mode = DELETE");
    EXEC("CREATE TABLE stg (id int, name varchar(20), ts $time)");
    EXEC("INSERT INTO stg VALUES (1, 'Quercus', '2024-03-01')");
    project_write(project, JOB);
    project_expect(project, 0, "run j");
    project_expect(project, 0, "erase j 1");
    assert_false(file_holds("dw.db", "Quercus"));
    link_expect(database->link, "SELECT page_size FROM pragma_page_size, dim", "4096");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {fixture_test(no_table_and_no_file_keeps_the_value),
                                       fixture_test(many_keys_take_one_pass),
                                       fixture_test(a_sqlite_file_keeps_its_page_size)};
    gboolean is_sqlite = g_str_equal(fixture_engine(argc, argv), "sqlite");
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests) - (is_sqlite ? 0 : 1));
}
