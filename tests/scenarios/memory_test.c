/* scdd's memory must not grow with the rows. It runs under a limit, which the sanitizers could not bear. */
#include "scenarios/fixture.h"

enum { KEYS = 80000 };

/* The stacks of its threads count as data. */
static Outcome *run_within(const char *limit, const char *command)
{
    return process_finish(project_spawn(project,
                                        (const char *const[]){"prlimit", "--stack=1000000", limit,
                                                              project_program(), command, "--json", NULL}));
}

static void stage(const char *values)
{
    link_exec(database->link, "DELETE FROM stg");
    link_exec(database->link,
              "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) INSERT INTO stg "
              "SELECT %s FROM n",
              KEYS, values);
}

static void late_rows_and_faults_take_no_memory_each(G_GNUC_UNUSED void **state)
{
    fixture_set_up(NULL);
    project_write(project, "jobs: {j: {source: {table: stg, changed_at: ts}, key: id, target: dim}}");
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20), ts $time)");
    stage("i, 'oak', '2024-03-02'");
    project_expect(project, 0, "run");
    stage("i, 'elm', '2024-03-01'");
    g_autoptr(Outcome) late = run_within("--data=16000000", "run");
    outcome_expect(late, 0);
    assert_int_equal(link_number(database->link, "SELECT COUNT(*) FROM dim"), 2 * KEYS);
    link_exec(database->link, "UPDATE dim SET is_current = 0");
    g_autoptr(Outcome) verified = run_within("--data=16000000", "verify");
    outcome_expect(verified, 3);
    assert_int_equal(json_array_size(verified->lines), KEYS);
}

static void the_sorts_of_partial_rows_stay_small(G_GNUC_UNUSED void **state)
{
    fixture_set_up(NULL);
    project_write(
        project,
        "jobs: {j: {source: {table: stg, changed_at: ts, unchanged_when: {in: [~]}}, key: id, target: dim}}");
    link_exec(database->link, "CREATE TABLE stg (id int, a int, b int, c int, d int, ts $time)");
    stage("i / 4, i, nullif(i % 2, 0), nullif(i % 3, 0), i, '2024-03-0' || (1 + i % 4)");
    g_autoptr(Outcome) outcome = run_within("--data=20000000", "run");
    outcome_expect(outcome, 0);
    assert_int_equal(link_number(database->link, "SELECT COUNT(*) FROM dim"), KEYS);
}

static void the_dates_of_one_run_take_no_memory_each(G_GNUC_UNUSED void **state)
{
    enum { DATES = 800 };
    fixture_set_up(NULL);
    project_write(project,
                  "jobs: {j: {source: {table: stg, mode: snapshot, snapshot_at: ts}, key: id, target: dim}}");
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20), ts $time)");
    stage("1, 'name ' || i, datetime('2020-01-01', i || ' days')");
    link_exec(database->link, "DELETE FROM stg WHERE ts > datetime('2020-01-01', '%d days')", DATES);
    g_autoptr(Outcome) outcome = run_within("--data=16000000", "run");
    outcome_expect(outcome, 0);
    assert_int_equal(link_number(database->link, "SELECT COUNT(*) FROM dim"), DATES);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(late_rows_and_faults_take_no_memory_each),
                                       cmocka_unit_test(the_sorts_of_partial_rows_stay_small),
                                       cmocka_unit_test(the_dates_of_one_run_take_no_memory_each)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
