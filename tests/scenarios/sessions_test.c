/* Runs among other sessions: other runs, readers of the dimension, and writers of staging. */
#include "scenarios/fixture.h"
#include "scenarios/gate.h"

static const char history[] = "SELECT id, name, is_current FROM dim ORDER BY id, valid_from";

static void write_job(const char *source_keys, const char *job_keys)
{
    project_write(
        project,
        "jobs:\n"
        "  j: {source: {table: stg, changed_at: ts, %s}, target: dim, key: id, %s}\n"
        "  twin: {source: {table: stg, changed_at: ts}, target: DIM, key: id, lock_timeout: 1s}\n"
        "  other: {source: {table: stg, changed_at: ts}, target: other_dim, key: id, lock_timeout: 20s}",
        source_keys, job_keys);
}

/* Leaves oak in the dimension, and elm waiting to replace it. */
static void load_once_and_stage_a_change(void)
{
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20), ts $time)");
    link_exec(database->link, "INSERT INTO stg VALUES (1, 'oak', '2024-03-01')");
    expect_count("run j", "new", 1);
    link_exec(database->link, "DELETE FROM stg");
    link_exec(database->link, "INSERT INTO stg VALUES (1, 'elm', '2024-03-02')");
}

static void finish(Process *run, int status)
{
    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, status);
}

/* Whatever the test's session is blocked by fails it, where it would hang. */
static void refuse_to_wait(void)
{
    link_exec(database->link, "SET %s",
              database_is(database, "postgres") ? "lock_timeout = '2s'"
                                                : "innodb_lock_wait_timeout = 2, lock_wait_timeout = 2");
}

static void runs_that_start_together_write_each_change_once(G_GNUC_UNUSED void **state)
{
    enum { RUNS = 4 };
    write_job("", "");
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20), ts $time)");
    /* In the first round they also race to create the tables. */
    for (int round = 1; round <= 2; round++) {
        link_exec(database->link, "INSERT INTO stg VALUES (1, 'name%d', '2024-03-0%d')", round, round);
        Process *runs[RUNS];
        for (int i = 0; i < RUNS; i++)
            runs[i] = project_start(project, "run j --json");
        gint64 opened = 0;
        for (int i = 0; i < RUNS; i++) {
            g_autoptr(Outcome) outcome = process_finish(runs[i]);
            outcome_expect(outcome, 0);
            opened += outcome_number(outcome, 0, "new") + outcome_number(outcome, 0, "changed");
        }
        assert_int_equal(opened, 1);
    }
    link_expect(database->link, history, "1|name1|0\n1|name2|1");
}

static void no_row_is_lost_while_staging_is_written_and_emptied(G_GNUC_UNUSED void **state)
{
    write_job("after_load: delete", "");
    load_once_and_stage_a_change();
    int last_id = 1;
    for (int round = 0; round < 3; round++) {
        Process *run = project_start(project, "run j");
        for (int limit = last_id + 2000; last_id < limit && !process_has_ended(run); g_usleep(1000))
            link_exec(database->link, "INSERT INTO stg VALUES (%d, 'ash', '2024-03-01')", ++last_id);
        finish(run, 0);
    }
    project_expect(project, 0, "run j");
    assert_int_equal(link_number(database->link, "SELECT count(*) FROM dim WHERE valid_to IS NULL"), last_id);
    assert_int_equal(link_number(database->link, "SELECT count(*) FROM stg"), 0);
}

static void a_run_gives_up_on_a_locked_table_after_lock_timeout(G_GNUC_UNUSED void **state)
{
    write_job("", "");
    load_once_and_stage_a_change();
    Link *holder = database_connect(database);
    link_begin(holder);
    link_exec(holder, "UPDATE dim SET name = 'held'");
    g_autoptr(Outcome) outcome = project_run(project, "run twin");
    link_close(holder);
    outcome_expect(outcome, 1);
    link_expect(database->link, history, "1|oak|1");
    expect_count("run twin", "changed", 1);
}

static void a_run_keeps_out_runs_on_its_target_and_no_others(G_GNUC_UNUSED void **state)
{
    write_job("", "");
    load_once_and_stage_a_change();
    Link *gate = gate_close_on_insert(database, "dim");
    Process *first = project_start(project, "run j");
    gate_await(database, first);
    Process *patient = project_start(project, "run j --json");
    g_autoptr(Outcome) impatient = project_run(project, "run twin");
    g_autoptr(Outcome) elsewhere = project_run(project, "run other");
    gate_open(gate);

    outcome_expect(impatient, 1);
    assert_non_null(strstr(impatient->err, "lock_timeout"));
    outcome_expect(elsewhere, 0);
    finish(first, 0);
    g_autoptr(Outcome) second = process_finish(patient);
    assert_int_equal(outcome_number(second, 0, "unchanged"), 1);
    link_expect(database->link, history, "1|oak|0\n1|elm|1");
}

static void a_long_run_blocks_neither_readers_nor_the_writers_of_staging(void **state)
{
    write_job("", *state);
    load_once_and_stage_a_change();
    Link *gate = gate_close_on_insert(database, "dim");
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    refuse_to_wait();
    g_autofree char *seen = link_try(database->link, history) ? link_text(database->link, history) : NULL;
    gboolean wrote = link_try(database->link, "INSERT INTO stg VALUES (2, 'ash', '2024-03-03')")
        && link_try(database->link, "UPDATE stg SET name = 'fir' WHERE id = 1");
    g_autoptr(Outcome) shown = project_run(project, "show j 1 --json");
    gate_open(gate);

    finish(run, 0);
    assert_non_null(seen);
    assert_string_equal(seen, "1|oak|1");
    assert_true(wrote);
    assert_string_equal(outcome_text(shown, 0, "name"), "oak");
    link_expect(database->link, history, "1|oak|0\n1|elm|1");
}

static void after_load_spares_what_was_committed_during_the_run(void **source_keys)
{
    write_job(*source_keys, "");
    load_once_and_stage_a_change();
    link_exec(database->link, "INSERT INTO stg VALUES (2, 'yew', '2024-03-02')");
    Link *slow_writer = database_connect(database);
    link_begin(slow_writer);
    link_exec(slow_writer, "INSERT INTO stg VALUES (3, 'began before', '2024-03-01')");
    Link *gate = gate_close_on_insert(database, "dim");
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    link_commit(slow_writer);
    link_close(slow_writer);
    refuse_to_wait();
    /* These differ from a row that was read only by letter case, by time, and by an update in place. */
    gboolean wrote =
        link_try(database->link, "INSERT INTO stg VALUES (1, 'ELM', '2024-03-02'), (1, 'elm', '2024-03-09')")
        && link_try(database->link, "UPDATE stg SET name = 'updated' WHERE id = 2");
    gate_open(gate);

    finish(run, 0);
    assert_true(wrote);
    link_expect(database->link, history, "1|oak|0\n1|elm|1\n2|yew|1");
    link_expect(database->link, "SELECT id, name FROM stg ORDER BY id, ts",
                "1|ELM\n1|elm\n2|updated\n3|began before");
}

static void after_load_deletes_a_row_that_another_only_tried_to_change(G_GNUC_UNUSED void **state)
{
    write_job("after_load: delete", "");
    load_once_and_stage_a_change();
    link_exec(database->link,
              "INSERT INTO stg VALUES (2, 'yew', '2024-03-02'), (3, 'ash', '2024-03-02'), (4, 'fir', "
              "'2024-03-02')");
    Link *gate = gate_close_on_insert(database, "dim");
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    Link *giving_up = database_connect(database);
    link_begin(giving_up);
    link_exec(giving_up, "UPDATE stg SET name = 'tried' WHERE id = 2");
    link_close(giving_up);
    link_exec(database->link, "UPDATE stg SET name = 'updated' WHERE id = 3");
    link_exec(database->link, "DELETE FROM stg WHERE id = 4");
    gate_open(gate);

    finish(run, 0);
    link_expect(database->link, history, "1|oak|0\n1|elm|1\n2|yew|1\n3|ash|1\n4|fir|1");
    link_expect(database->link, "SELECT id, name FROM stg", "3|updated");
}

static void after_load_spares_a_row_that_is_just_like_those_read(G_GNUC_UNUSED void **state)
{
    write_job("after_load: delete", "");
    load_once_and_stage_a_change();
    link_exec(database->link,
              "INSERT INTO stg VALUES (1, 'elm', '2024-03-02'), (2, 'yew', '2024-03-02'), (2, 'yew', "
              "'2024-03-02')");
    Link *gate = gate_close_on_insert(database, "dim");
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    refuse_to_wait();
    gboolean wrote = link_try(database->link, "INSERT INTO stg VALUES (1, 'elm', '2024-03-02')");
    gate_open(gate);

    finish(run, 0);
    assert_true(wrote);
    link_expect(database->link, "SELECT id, name FROM stg", "1|elm");
}

static void a_source_that_stops_being_ready_while_it_is_read_is_not_loaded(G_GNUC_UNUSED void **state)
{
    write_job("", "");
    load_once_and_stage_a_change();
    link_exec(database->link, "CREATE TABLE ready (n int)");
    link_exec(database->link, "INSERT INTO ready VALUES (1)");
    g_autofree char *keys =
        g_strdup_printf("ready_when: SELECT n FROM ready, where: \"id < 0 OR %s\"", gate_condition(database));
    write_job(keys, "");
    Link *gate = gate_close_on_read(database);
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    link_exec(database->link, "UPDATE ready SET n = 0");
    gate_open(gate);
    finish(run, 4);
    link_expect(database->link, history, "1|oak|1");
}

int main(int argc, char **argv)
{
    enum { WITHOUT_A_GATE = 3 };
    const struct CMUnitTest tests[] = {
        fixture_test(runs_that_start_together_write_each_change_once),
        fixture_test(no_row_is_lost_while_staging_is_written_and_emptied),
        fixture_test(a_run_gives_up_on_a_locked_table_after_lock_timeout),
        fixture_test(a_run_keeps_out_runs_on_its_target_and_no_others),
        cmocka_unit_test_prestate_setup_teardown(a_long_run_blocks_neither_readers_nor_the_writers_of_staging,
                                                 fixture_set_up, NULL, "apply: update_insert"),
        cmocka_unit_test_prestate_setup_teardown(a_long_run_blocks_neither_readers_nor_the_writers_of_staging,
                                                 fixture_set_up, NULL, "apply: merge"),
        cmocka_unit_test_prestate_setup_teardown(a_long_run_blocks_neither_readers_nor_the_writers_of_staging,
                                                 fixture_set_up, NULL, "apply: rebuild"),
        cmocka_unit_test_prestate_setup_teardown(after_load_spares_what_was_committed_during_the_run,
                                                 fixture_set_up, NULL, "after_load: delete"),
        /* With `where`, every engine notes the rows that it reads. */
        cmocka_unit_test_prestate_setup_teardown(after_load_spares_what_was_committed_during_the_run,
                                                 fixture_set_up, NULL, "after_load: delete, where: id > 0"),
        fixture_test(after_load_deletes_a_row_that_another_only_tried_to_change),
        fixture_test(after_load_spares_a_row_that_is_just_like_those_read),
        fixture_test(a_source_that_stops_being_ready_while_it_is_read_is_not_loaded),
    };
    /* SQLite has one writer at a time, so nothing can be committed while a run is held. */
    gboolean one_writer = argc < 2 || g_str_equal(argv[1], "sqlite");
    return fixture_main(argc, argv, tests, one_writer ? WITHOUT_A_GATE : G_N_ELEMENTS(tests));
}
