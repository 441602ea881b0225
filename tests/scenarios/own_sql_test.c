/* A load with a dialect_dir sends the user's statements, and takes the shortcuts only if it still can. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

/* Enough rows for the shortcuts of a first load. */
static void stage_with(const char *file, const char *sql)
{
    EXEC("CREATE TABLE digits (n int)");
    EXEC("INSERT INTO digits VALUES (0), (1), (2), (3), (4), (5), (6), (7), (8), (9)");
    EXEC("CREATE TABLE sent (n int)");
    EXEC("CREATE TABLE stg (id int, name varchar(20), colour varchar(20))");
    EXEC("INSERT INTO stg SELECT a.n + 10 * b.n + 100 * c.n + 1000 * d.n, 'oak', 'red' "
         "FROM digits a, digits b, digits c, digits d WHERE d.n < 3");
    g_autofree char *path = project_path(project, file), *odbc = rig_replace(database->odbc, "'", "''");
    rig_write_file(path, sql);
    project_write(project,
                  "  own: {odbc: '%s', dialect_dir: .}\n"
                  "jobs: {j: {connection: own, source: stg, key: id, overwrite: colour, target: dim}}",
                  odbc);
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

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {fixture_test(a_statement_of_the_load_is_not_bypassed),
                                       fixture_test(a_statement_around_the_load_leaves_the_shortcuts)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
