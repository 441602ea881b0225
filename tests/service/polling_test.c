/* What the service notices in a real source, and what it leaves alone. */
#include "service/scene.h"

static void expect_quiet(void)
{
    rig_wait_until(scene_status_is("j", "state", "idle"));
    scene_await_probes("j", 2);
    gint64 runs = scene_runs_recorded("j");
    scene_await_probes("j", 3);
    assert_int_equal(scene_runs_recorded("j"), runs);
}

static void serve_source(const char *settings)
{
    scene_write("j: {connection: dw, target: dim, key: id, " POLLING ", source: {table: stg, %s}}", settings);
    scene_serve();
}

static void updates_in_place_are_seen_and_idle_polls_write_nothing(G_GNUC_UNUSED void **state)
{
    serve_source("mode: changes");
    scene_stage("b");
    scene_await_history("a\nb");
    scene_stage("B");
    scene_await_history("a\nb\nB");
    expect_quiet();
    scene_stop();
}

static void a_refused_snapshot_waits_for_the_next_change(G_GNUC_UNUSED void **state)
{
    link_exec(scene.database->link, "DELETE FROM stg");
    serve_source("mode: snapshot");
    scene_await_log("refused: ");
    expect_quiet();
    assert_int_equal(scene_runs_recorded("j"), 2);
    project_expect(scene.project, 1, "status");
    link_exec(scene.database->link, "INSERT INTO stg VALUES (1, 'b')");
    scene_await_history("a\nb");
    scene_await_log("recovered: ");
    project_expect(scene.project, 0, "status");
    scene_stop();
}

/* The source differs at every look, like a table that is being filled. */
static void a_snapshot_that_keeps_changing_is_not_read(G_GNUC_UNUSED void **state)
{
    const char *chance = database_is_mysql_family(scene.database) ? "rand()" : "random()";
    g_autofree char *settings = g_strdup_printf("mode: snapshot, compute: {noise: '%s'}", chance);
    serve_source(settings);
    scene_await_probes("j", 5);
    assert_int_equal(scene_times_logged("job j"), 0);
    scene_stop();
    assert_int_equal(scene_runs_recorded("j"), 1);
}

static void rows_past_a_watermark_are_seen(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    link_exec(link, "ALTER TABLE stg ADD COLUMN batch integer DEFAULT 1");
    serve_source("watermark: batch");
    scene_await_log(": ok, ");
    link_exec(link, "UPDATE stg SET name = 'b', batch = 2");
    scene_await_history("a\nb");
    link_exec(link, "INSERT INTO stg VALUES (2, 'same batch', 2)");
    scene_await_history("a\nb\nsame batch");
    expect_quiet();
    scene_stop();
}

static void the_same_row_staged_again_is_taken_again(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    serve_source("after_load: delete");
    for (int round = 0; round < 2; round++) {
        rig_wait_until(link_number(link, "SELECT count(*) FROM stg") == 0);
        link_exec(link, "INSERT INTO stg VALUES (1, 'b')");
    }
    rig_wait_until(link_number(link, "SELECT count(*) FROM stg") == 0);
    scene_expect_history("a\nb");
    expect_quiet();
    scene_stop();
}

static void a_change_during_a_run_is_not_missed(G_GNUC_UNUSED void **state)
{
    scene_stage("b");
    scene_hold_runs();
    serve_source("mode: changes");
    scene_await_held_run();
    /* SQLite has one writer, so there the change comes after the run's look and before its reading. */
    gboolean one_writer = database_is(scene.database, "sqlite");
    link_exec(one_writer ? scene.holder : scene.database->link, "INSERT INTO stg VALUES (2, 'meanwhile')");
    link_commit(scene.holder);
    scene_await_history("a\nb\nmeanwhile");
    scene_stop();
}

static void a_source_that_is_not_ready_is_tried_again(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    link_exec(link, "CREATE TABLE finished (n integer)");
    scene_stage("b");
    serve_source("ready_when: SELECT count(*) FROM finished");
    scene_await_log("waiting, and will be tried again");
    project_expect(scene.project, 4, "trigger --wait j");
    project_expect(scene.project, 0, "status");
    assert_int_equal(scene_times_logged("warning: "), 1);
    scene_expect_history("a");
    link_exec(link, "INSERT INTO finished VALUES (1)");
    scene_await_history("a\nb");
    scene_stop();
}

static void undo_pauses_the_job_and_resume_loads_again(G_GNUC_UNUSED void **state)
{
    scene_stage("b");
    serve_source("mode: changes");
    scene_await_history("a\nb");
    project_expect(scene.project, 0, "undo j");
    rig_wait_until(scene_status_is("j", "state", "paused"));
    scene_expect_history("a");
    project_expect(scene.project, 0, "resume j");
    scene_await_history("a\nb");
    scene_stop();
}

static void new_facts_are_seen_and_those_without_a_member_are_left_waiting(G_GNUC_UNUSED void **state)
{
    Link *link = scene.database->link;
    link_exec(link, "CREATE TABLE sale (id integer, sk bigint)");
    scene_write(JOB_J ", " POLLING ", facts: [{table: sale, surrogate_key: sk, key: id}]}");
    scene_serve();
    expect_quiet();
    link_exec(link, "INSERT INTO sale VALUES (1, NULL), (2, NULL)");
    rig_wait_until(link_number(link, "SELECT count(sk) FROM sale") == 1);
    expect_quiet();
    scene_stop();
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        scene_test(updates_in_place_are_seen_and_idle_polls_write_nothing),
        scene_test(a_refused_snapshot_waits_for_the_next_change),
        scene_test(a_snapshot_that_keeps_changing_is_not_read),
        scene_test(rows_past_a_watermark_are_seen),
        scene_test(the_same_row_staged_again_is_taken_again),
        scene_test(a_change_during_a_run_is_not_missed),
        scene_test(a_source_that_is_not_ready_is_tried_again),
        scene_test(undo_pauses_the_job_and_resume_loads_again),
        scene_test(new_facts_are_seen_and_those_without_a_member_are_left_waiting),
    };
    return scene_run_tests(tests, argv);
}
