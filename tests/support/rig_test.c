/* The rig itself, on the engine that the argument names. */
#include "support/project.h"
#include "support/value.h"

static Database *database;

static void values_come_back_in_one_spelling(G_GNUC_UNUSED void **state)
{
    database_reset(database);
    link_exec(database->link,
              "CREATE TABLE \"Odd name\" (n int, price decimal(8,3), word varchar(30), "
              "at_ $time, day_ date, yes $boolean, data_ $bytes, essay $text)");
    g_autofree char *essay = g_strnfill(20000, 'e');
    g_autofree char *wanted =
        g_strdup_printf("1|2.5|it's \\ 東京 😀 |2024-01-02 03:04:05.00067|2024-01-02|1|0x00ff|%s\n"
                        "2|300||2024-01-02|~|0|~|~",
                        essay);
    g_auto(GStrv) lines = g_strsplit(wanted, "\n", 0);
    g_autoptr(GPtrArray) rows = rows_new();
    for (GStrv line = lines; *line; line++)
        g_ptr_array_add(rows, g_strsplit(*line, "|", 0));
    link_insert(database->link, "\"Odd name\"", rows);
    link_expect(database->link, "SELECT * FROM \"Odd name\" ORDER BY n", wanted);
}

static void a_reset_leaves_no_table(G_GNUC_UNUSED void **state)
{
    link_exec(database->link, "CREATE TABLE left_over (n int)");
    g_auto(GStrv) tables = link_tables(database->link);
    assert_true(g_strv_contains((const char *const *)tables, "left_over"));
    database_reset(database);
    assert_false(link_has_table(database->link, "left_over"));
}

static void a_text_is_found_in_any_table_and_spelling(G_GNUC_UNUSED void **state)
{
    database_reset(database);
    const char *const tables[] = {"(v varchar(30))", "(v varchar(30))", "(v $bytes)", "(v varchar(30))"};
    const char *const values[] = {"Dear zoë", "{\"name\": \"Zo\\u00EB\"}", "0x5a6fc3ab", "Zoe"};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        g_autofree char *literal = flavour_literal(database->flavour, values[i]);
        link_exec(database->link, "CREATE TABLE t%zu %s", i, tables[i]);
        link_exec(database->link, "INSERT INTO t%zu VALUES (%s)", i, literal);
    }
    g_auto(GStrv) holders = link_tables_holding(database->link, "Zoë");
    assert_int_equal(g_strv_length(holders), 3);
    assert_true(g_str_has_suffix(holders[2], "\"t2\""));
}

static void sessions_have_their_own_transactions(G_GNUC_UNUSED void **state)
{
    database_reset(database);
    link_exec(database->link, "CREATE TABLE t (n int)");
    g_autoptr(Link) other = database_connect(database);
    link_begin(other);
    link_exec(other, "INSERT INTO t VALUES (1)");
    link_rollback(other);
    link_begin(other);
    link_exec(other, "INSERT INTO t VALUES (2)");
    link_commit(other);
    link_expect(database->link, "SELECT n FROM t", "2");
}

static void commits_outlast_a_freeze_a_kill_and_a_stop(G_GNUC_UNUSED void **state)
{
    database_reset(database);
    link_exec(database->link, "CREATE TABLE t (n int)");
    link_exec(database->link, "INSERT INTO t VALUES (7)");
    if (database->server) {
        database_freeze(database);
        database_thaw(database);
        link_expect(database->link, "SELECT n FROM t", "7");
        database_kill(database);
        database_restart(database);
    }
    database_restart(database);
    link_expect(database->link, "SELECT n FROM t", "7");
}

int main(int argc, char **argv)
{
    database = database_start(argc > 1 ? argv[1] : "sqlite");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_come_back_in_one_spelling),
        cmocka_unit_test(a_reset_leaves_no_table),
        cmocka_unit_test(a_text_is_found_in_any_table_and_spelling),
        cmocka_unit_test(sessions_have_their_own_transactions),
        cmocka_unit_test(commits_outlast_a_freeze_a_kill_and_a_stop),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    database_free(database);
    return failed;
}
