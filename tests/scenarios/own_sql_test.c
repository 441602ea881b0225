/* A load with a dialect_dir sends the user's statements and pieces, and takes the shortcuts only if it still
 * can. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

static void write_job(const char *file, const char *text, const char *source, const char *target)
{
    g_autofree char *path = project_path(project, file), *odbc = rig_replace(database->odbc, "'", "''");
    rig_write_file(path, text);
    project_write(project,
                  "  own: {odbc: '%s', dialect_dir: .}\n"
                  "jobs: {j: {connection: own, source: %s, key: id, overwrite: colour, target: %s}}",
                  odbc, source, target);
}

/* Enough rows for the shortcuts of a first load. */
static void stage_with(const char *file, const char *sql)
{
    EXEC("CREATE TABLE digits (n int)");
    EXEC("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
    EXEC("CREATE TABLE sent (n int)");
    EXEC("CREATE TABLE stg (id int, name varchar(20), colour varchar(20))");
    EXEC("INSERT INTO stg SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n, 'oak', 'red' "
         "FROM digits a, digits b, digits c, digits d WHERE d.n < 3");
    write_job(file, sql, "stg", "dim");
}

static void expect_run(const char *day, const char *shortcut, gboolean taken)
{
    g_autoptr(Outcome) outcome = project_run(project, "run j --verbose --as-of %s", day);
    outcome_expect(outcome, 0);
    if ((strstr(outcome->err, shortcut) != NULL) != taken)
        rig_fail("%s should %sbe sent:\n%s", shortcut, taken ? "" : "not ", outcome->err);
}

static void load_twice(gboolean with_shortcuts)
{
    expect_run("2024-03-01", "insert_first", with_shortcuts);
    EXEC("UPDATE stg SET name = 'elm' WHERE id < 5");
    EXEC("UPDATE stg SET colour = 'blue' WHERE id > 2992");
    expect_run("2024-03-02", "overwrite_changes", with_shortcuts);
    link_expect(database->link, "SELECT COUNT(*), COUNT(valid_to) FROM dim", "3005|5");
    link_expect(database->link, "SELECT COUNT(*) FROM dim WHERE colour = 'blue'", "7");
}

static void a_statement_of_the_load_is_not_bypassed(G_GNUC_UNUSED void **state)
{
    stage_with("insert_versions.sql",
               "INSERT INTO sent SELECT COUNT(*) FROM {change_set} WHERE opens IN ({opens});\n"
               "INSERT INTO {target} ({names}) SELECT {values} FROM {change_set} c\n"
               "WHERE c.opens IN ({opens}) AND c.n BETWEEN {first} AND {last};\n");
    load_twice(FALSE);
    link_expect(database->link, "SELECT SUM(n) FROM sent", "3005");
}

static void a_statement_around_the_load_leaves_the_shortcuts(G_GNUC_UNUSED void **state)
{
    stage_with("commit.sql", "INSERT INTO sent SELECT COUNT(*) FROM digits;\nCOMMIT;\n");
    load_twice(TRUE);
    link_expect(database->link, "SELECT MAX(n) FROM sent", "10");
}

/* Two runs for one key, whose times have the type and are written as `first` and `second`. */
static void load_with_pieces(const char *pieces, const char *source, const char *type, const char *first,
                             const char *second)
{
    EXEC("CREATE TABLE stg (id int, name varchar(20), colour varchar(20), ts %s)", type);
    g_autofree char *settings = g_strconcat("[pieces]\n", pieces, NULL);
    write_job("dialect.ini", settings, source,
              "{table: dim, valid_to: {column: valid_to, open: 2050-12-31}}");
    project_setenv(project, "SCDD_STRATEGY", "filter bulk");
    EXEC("INSERT INTO stg VALUES (1, 'oak', 'red', %s)", first);
    expect_count("run j", "new", 1);
    EXEC("UPDATE stg SET name = 'elm', ts = %s", second);
    expect_count("run j", "changed", 1);
}

#define DATED "{table: stg, changed_at: ts}"

static void times_are_stored_in_the_users_way(G_GNUC_UNUSED void **state)
{
    load_with_pieces("store_time = replace(substr({1}, 1, 19), ' ', 'T')", DATED, "timestamp",
                     "'2024-03-01 00:00:00'", "'2024-03-02 00:00:00'");
    link_expect(database->link, "SELECT name FROM dim WHERE valid_from = '2024-03-01T00:00:00'", "oak");
}

static void an_open_end_is_read_in_the_users_way(G_GNUC_UNUSED void **state)
{
    load_with_pieces("store_time = unixepoch({1})\nread_time = (datetime({1}, 'unixepoch') || '.000000')\n"
                     "is_no_time = ({1} IS NULL)",
                     DATED, "timestamp", "1709251200", "1709337600");
    link_expect(database->link, "SELECT name FROM dim WHERE valid_to = 1709337600", "oak");
}

static void times_in_text_are_read_in_the_users_way(G_GNUC_UNUSED void **state)
{
    load_with_pieces("read_time = STR_TO_DATE({1}, '%d.%m.%Y')", DATED, "varchar(10)", "'01.03.2024'",
                     "'02.03.2024'");
    link_expect(database->link, "SELECT name FROM dim WHERE valid_to = '2024-03-02'", "oak");
}

/* The piece is given a literal without a type, which a column of any type takes. */
static void remote_values_are_imported_in_the_users_way(G_GNUC_UNUSED void **state)
{
    load_with_pieces("imported = ({1})", "{table: stg, changed_at: ts, connection: dw}", "date",
                     "'2024-03-01'", "'2024-03-02'");
    link_expect(database->link, "SELECT name FROM dim WHERE valid_to = '2024-03-02'", "oak");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest any[] = {fixture_test(a_statement_of_the_load_is_not_bypassed),
                                     fixture_test(a_statement_around_the_load_leaves_the_shortcuts)};
    const struct CMUnitTest sqlite[] = {any[0], any[1], fixture_test(times_are_stored_in_the_users_way),
                                        fixture_test(an_open_end_is_read_in_the_users_way)};
    const struct CMUnitTest postgres[] = {any[0], any[1],
                                          fixture_test(remote_values_are_imported_in_the_users_way)};
    const struct CMUnitTest mysql[] = {any[0], any[1], fixture_test(times_in_text_are_read_in_the_users_way)};
    const char *engine = fixture_engine(argc, argv);
    return g_str_equal(engine, "sqlite")  ? fixture_main(argc, argv, sqlite, G_N_ELEMENTS(sqlite))
        : g_str_equal(engine, "postgres") ? fixture_main(argc, argv, postgres, G_N_ELEMENTS(postgres))
                                          : fixture_main(argc, argv, mysql, G_N_ELEMENTS(mysql));
}
