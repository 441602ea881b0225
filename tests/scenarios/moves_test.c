/* scdd's state follows a rename, or moves to a schema of its own, whole or not at all. */
#include "scenarios/sabotage.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

static void write_job(const char *state_schema, const char *job, const char *target, const char *more)
{
    g_autofree char *text = g_strdup_printf(
        "connections: {dw: {odbc: '%s'%s}}\n"
        "jobs: {%s: {source: {table: stg, changed_at: ts, watermark: seq}, key: id, on_bad_row: reject,\n"
        "            target: %s%s}}",
        database->odbc, state_schema, job, target, more);
    rig_write_file(project->file, text);
}

/* Leaves a watermark, a remembered row, a reject, undo data and a pause. */
static void load_with_every_kind_of_state(void)
{
    fixture_set_up(NULL);
    EXEC("CREATE TABLE stg (id int, name varchar(20), ts $time, seq int)");
    EXEC("INSERT INTO stg VALUES (1, 'oak', '2024-03-01', 1), (1, 'oak', '2024-03-21', 2), (2, 'box', NULL, "
         "3), "
         "(3, 'fir', '2024-03-01', 4)");
    write_job("", "old", "dim", "");
    project_expect(project, 0, "run old");
    project_expect(project, 0, "pause old");
    EXEC("INSERT INTO stg VALUES (1, 'elm', '2024-03-11', 5)");
}

static void expect_all_state_in(const char *job, const char *target, const char *column)
{
    g_autoptr(Outcome) run = project_run(project, "run %s --json", job);
    outcome_expect(run, 0);
    assert_true(outcome_number(run, 0, "read") <= 2);
    assert_non_null(strstr(run->err, "paused"));
    g_autofree char *history =
        g_strdup_printf("SELECT %s FROM %s WHERE id = 1 ORDER BY valid_from", column, target);
    link_expect(database->link, history, "oak\nelm\noak");
    g_autoptr(Outcome) rejects = project_run(project, "rejects %s --json", job);
    assert_int_equal(json_array_size(rejects->lines), 1);
    project_expect(project, 0, "undo %s", job);
    link_expect(database->link, history, "oak");
    project_expect(project, 0, "undo %s", job);
    link_expect(database->link, history, "");
}

/* A run is killed at each statement until its move is over, which its first write to the target shows. */
static void kill_each_statement(void (*prepare)(void), const char *job, const char *target,
                                const char *column)
{
    g_autofree char *command = g_strdup_printf("run %s --verbose", job);
    gboolean has_moved = FALSE;
    for (int statement = 1; !has_moved; statement += rig_tests_all() ? 1 : 11) {
        load_with_every_kind_of_state();
        prepare();
        g_autoptr(Outcome) killed = sabotage(command, "kill", statement);
        has_moved = !killed || strstr(killed->err, " classify");
        expect_all_state_in(job, target, column);
    }
}

static void rename_everything(void)
{
    EXEC("ALTER TABLE dim RENAME TO tree");
    EXEC("ALTER TABLE tree RENAME COLUMN name TO kind");
    EXEC("ALTER TABLE stg RENAME COLUMN name TO kind");
    write_job("", "new", "{table: tree, renamed_from: dim, renamed_columns: {kind: name}}",
              ", renamed_from: old");
}

static void a_rename_that_is_killed_is_finished_by_the_next_run(G_GNUC_UNUSED void **state)
{
    kill_each_statement(rename_everything, "new", "tree", "kind");
}

static void drop_schema(const char *name)
{
    EXEC("DROP SCHEMA IF EXISTS %s%s", name, database_is(database, "postgres") ? " CASCADE" : "");
}

static void ask_for_a_state_schema(void)
{
    if (database->server)
        drop_schema("books");
    write_job(", state_schema: books", "old", "dim", "");
}

static void a_move_that_is_killed_is_finished_by_the_next_run(G_GNUC_UNUSED void **state)
{
    if (!database->server) {
        load_with_every_kind_of_state();
        ask_for_a_state_schema();
        project_expect(project, 2, "run");
        return;
    }
    kill_each_statement(ask_for_a_state_schema, "old", "dim", "name");
    assert_true(link_has_table(database->link, "books.scdd_runs"));
    assert_false(link_has_table(database->link, "scdd_memory_dim"));
    assert_false(link_has_table(database->link, "scdd_undo_dim"));
    drop_schema("books");
}

static void targets_of_one_name_stay_apart(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE SCHEMA east");
    EXEC("CREATE TABLE stg (id int, name varchar(20), ts $time)");
    EXEC("INSERT INTO stg VALUES (1, 'oak', '2024-03-01'), (1, 'oak', '2024-03-21'), (1, 'elm', "
         "'2024-03-11')");
    g_autofree char *text = g_strdup_printf(
        "connections: {dw: {odbc: '%s', state_schema: books}}\n"
        "jobs: {a: {source: {table: stg, changed_at: ts, where: \"name = 'oak'\"}, key: id, target: dim},\n"
        "       b: {source: {table: stg, changed_at: ts, where: \"name = 'elm'\"}, key: id, target: "
        "east.dim}}",
        database->odbc);
    rig_write_file(project->file, text);
    project_expect(project, 0, "run");
    link_expect(database->link, "SELECT name FROM east.dim", "elm");
    project_expect(project, 0, "undo a");
    link_expect(database->link, "SELECT COUNT(*) FROM dim", "0");
    link_expect(database->link, "SELECT name FROM east.dim", "elm");
    drop_schema("east");
    drop_schema("books");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {fixture_test(a_rename_that_is_killed_is_finished_by_the_next_run),
                                       fixture_test(a_move_that_is_killed_is_finished_by_the_next_run),
                                       fixture_test(targets_of_one_name_stay_apart)};
    /* SQLite has no second schema for the last test. */
    return fixture_main(argc, argv, tests,
                        G_N_ELEMENTS(tests) - (g_str_equal(fixture_engine(argc, argv), "sqlite")));
}
