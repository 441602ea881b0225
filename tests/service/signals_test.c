/* Starting, signals, reloading and stopping. */
#include "service/scene.h"

static void sigusr1_runs_every_job_and_a_flood_queues_one_more(G_GNUC_UNUSED void **state)
{
    scene_stage("b");
    scene_hold_runs();
    scene_serve();
    kill(scene.service->pid, SIGUSR1);
    scene_await_held_run();
    for (int i = 0; i < 5; i++) {
        kill(scene.service->pid, SIGUSR1);
        assert_true(scene_status_is("j", "state", "running"));
    }
    scene_release_runs();
    rig_wait_until(scene_status_is("j", "state", "idle"));
    scene_expect_history("a\nb");
    assert_int_equal(scene_runs_recorded("j"), 1 + 2);
    scene_stop();
}

static void a_wrong_file_is_not_reloaded_and_a_right_one_is(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", " POLLING "}");
    scene_serve();
    scene_write(JOB_J ", scheduel: {every: 1s}}");
    kill(scene.service->pid, SIGHUP);
    scene_await_log("cannot reload");
    assert_int_equal(scene_times_logged("scheduel"), 1);
    scene_stage("b");
    scene_await_history("a\nb");

    scene_add_other();
    scene_write("k: {connection: dw, source: stg, target: dim, key: id}\nservice: {socket: moved.sock}");
    kill(scene.service->pid, SIGHUP);
    scene_await_log("reloaded: 2 jobs");
    scene_expect_other_goes_on();
    project_expect(scene.project, 0, "trigger --wait k");
    project_expect(scene.project, 2, "trigger j");
    project_expect(scene.project, 1, "status --socket scdd.sock");
    scene_stop();
}

static void a_wrong_file_stops_the_start(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", depends_on: j}");
    project_expect(scene.project, 2, "serve");
}

static void sigterm_lets_a_run_finish(G_GNUC_UNUSED void **state)
{
    scene_stage("b");
    scene_hold_runs();
    scene_serve();
    Process *waiter = project_start(scene.project, "trigger --wait j");
    scene_await_held_run();
    kill(scene.service->pid, SIGTERM);
    scene_await_log("stopping");
    project_expect(scene.project, 1, "trigger j");
    scene_release_runs();
    scene_expect_clean_end(waiter);
    scene_stop();
    scene_expect_history("a\nb");
}

static void a_second_ctrl_c_does_not_wait(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", lock_timeout: 1h, " POLLING "}\nservice: {stop_timeout: 1h}");
    scene_stage("b");
    scene_hold_runs();
    scene_serve();
    scene_await_held_run();
    kill(scene.service->pid, SIGINT);
    scene_await_log("stopping");
    kill(scene.service->pid, SIGINT);
    scene_stop();
    scene_expect_history("a");
}

static void a_time_missed_while_down_is_made_up_once(G_GNUC_UNUSED void **state)
{
    scene_add_other();
    scene_write(JOB_J ", retention: 36500d, schedule: {cron: '0 0 1 1 *'}}");
    link_exec(scene.database->link, "UPDATE scdd_runs SET started_at = '2001-01-01 00:00:00'");
    scene_stage("b");
    for (int start = 0; start < 2; start++) {
        scene_serve();
        scene_await_history("a\nb");
        scene_await_probes("other", 3);
        scene_stop();
        assert_int_equal(scene_runs_recorded("j"), 2);
    }
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        scene_test(sigusr1_runs_every_job_and_a_flood_queues_one_more),
        scene_test(a_wrong_file_is_not_reloaded_and_a_right_one_is),
        scene_test(a_wrong_file_stops_the_start),
        scene_test(sigterm_lets_a_run_finish),
        scene_test(a_second_ctrl_c_does_not_wait),
        scene_test(a_time_missed_while_down_is_made_up_once),
    };
    return scene_run_tests(tests, argv);
}
