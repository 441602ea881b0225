/* Faults of the database and of scdd's own processes, brought about in mid-run. */
#include "service/scene.h"

#include <sys/prctl.h>
#include <sys/wait.h>

/* SQLite's holder would block the staging too, so the change comes first and the service last. */
static void start_held_run(const char *more_settings)
{
    scene_add_other();
    scene_write(JOB_J ", " POLLING "%s}", more_settings);
    scene_stage("b");
    scene_hold_runs();
    scene_serve();
    scene_await_held_run();
}

static void expect_recovery(void)
{
    scene_await_history("a\nb");
    scene_await_log("recovered: ");
    project_expect(scene.project, 0, "verify j");
    scene_stop();
}

static void a_database_that_is_down_at_the_start(G_GNUC_UNUSED void **state)
{
    scene_add_other();
    scene_write(JOB_J ", " POLLING "}");
    scene_stage("b");
    database_stop(scene.database);
    scene_serve();
    scene_await_log("job j: probe failed");
    scene_expect_other_goes_on();
    project_expect(scene.project, 1, "status");
    project_expect(scene.project, 0, "status other");
    scene_await_probes("j", 1);
    assert_int_equal(scene_times_logged("error: "), 1);
    database_restart(scene.database);
    expect_recovery();
}

static void a_database_that_crashes_and_restarts(G_GNUC_UNUSED void **state)
{
    start_held_run("");
    database_kill(scene.database);
    scene_release_runs();
    scene_await_log("failed, and will be tried again");
    scene_expect_other_goes_on();
    database_restart(scene.database);
    expect_recovery();
}

/* Cancelling hangs on a frozen server, so only killing the worker ends this run. */
static void a_database_that_freezes(G_GNUC_UNUSED void **state)
{
    start_held_run(", timeout: 3s");
    database_freeze(scene.database);
    scene_expect_other_goes_on();
    rig_wait_until(scene_status_is("j", "status", "failed"));
    scene_await_log("timeout");
    scene_expect_other_goes_on();
    database_thaw(scene.database);
    scene_expect_history("a");
    scene_release_runs();
    expect_recovery();
}

static gpointer lock_first_row(gpointer link)
{
    return GINT_TO_POINTER(link_try(link, "UPDATE gate SET n = n + 1 WHERE id = 1"));
}

/* The run has row 1 and will want row 3; the rival has row 3 and wants row 1. PostgreSQL gives up the one
   that looks first, and InnoDB the one that has written less. */
static void a_deadlock(G_GNUC_UNUSED void **state)
{
    link_exec(scene.database->link, "CREATE TABLE ballast (n integer)");
    start_held_run("");
    Link *rival = scene.rival = database_connect(scene.database);
    if (database_is(scene.database, "postgres"))
        link_exec(rival, "SET deadlock_timeout = '1h'");
    link_begin(rival);
    link_exec(rival, "INSERT INTO ballast VALUES (1)");
    for (int i = 0; i < 10; i++)
        link_exec(rival, "INSERT INTO ballast SELECT n FROM ballast");
    link_exec(rival, "UPDATE gate SET n = n + 1 WHERE id = 3");
    GThread *waiting = g_thread_new("rival", lock_first_row, rival);
    rig_wait_until(scene_lock_waits() == 2);

    scene_release_runs();
    assert_true(g_thread_join(waiting)); /* so the run was the victim */
    scene_expect_history("a");
    scene_expect_other_goes_on();
    link_rollback(rival);
    scene_await_history("a\nb");
    project_expect(scene.project, 0, "verify j");
    scene_stop();
}

static void a_run_past_its_timeout(G_GNUC_UNUSED void **state)
{
    start_held_run(", timeout: 2s");
    rig_wait_until(scene_status_is("j", "status", "failed"));
    scene_await_log("timeout");
    scene_expect_history("a");
    scene_release_runs();
    expect_recovery();
}

static void a_worker_that_is_killed(G_GNUC_UNUSED void **state)
{
    start_held_run("");
    kill(scene_running_worker(), SIGKILL);
    scene_await_log("the worker died of signal 9");
    scene_expect_history("a");
    scene_expect_other_goes_on();
    scene_release_runs();
    expect_recovery();
}

static void a_service_that_is_killed_takes_its_workers_along(G_GNUC_UNUSED void **state)
{
    start_held_run("");
    GPid worker = scene_running_worker();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    kill(scene.service->pid, SIGKILL);
    outcome_free(process_finish(g_steal_pointer(&scene.service)));
    int status = 0;
    rig_wait_until(waitpid(worker, &status, WNOHANG) == worker);
    prctl(PR_SET_CHILD_SUBREAPER, 0);
    assert_int_equal(WTERMSIG(status), SIGKILL);
    scene_release_runs();
    scene_expect_history("a");

    scene_serve(); /* on the socket that the dead one left */
    scene_await_history("a\nb");
    scene_stop();
}

/* The delays sweep the whole life of a service that starts, probes and runs. */
static void a_service_that_is_killed_at_any_moment(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", " POLLING "}");
    Link *link = scene.database->link;
    for (int round = 0; round < 10; round++) {
        link_exec(link, "UPDATE stg SET name = 'n%d'", round);
        scene_serve();
        g_usleep(G_TIME_SPAN_MILLISECOND * 40 * round);
        kill(scene.service->pid, SIGKILL);
        outcome_free(process_finish(g_steal_pointer(&scene.service)));
        link_expect(link, "SELECT count(*) FROM dim WHERE valid_to IS NULL", "1");
    }
    scene_serve();
    rig_wait_until(link_number(link, "SELECT count(*) FROM dim WHERE valid_to IS NULL AND name = 'n9'") == 1);
    project_expect(scene.project, 0, "verify j");
    scene_stop();
}

static void two_services_on_one_database(G_GNUC_UNUSED void **state)
{
    scene_write(JOB_J ", " POLLING "}");
    scene_stage("b");
    scene_hold_runs();
    Process *first = scene_start_service();
    g_autofree char *elsewhere = rig_folder("socket");
    project_setenv(scene.project, "RUNTIME_DIRECTORY", elsewhere);
    scene_serve();
    scene_await_held_run();
    rig_wait_until(scene_running_worker());
    scene_release_runs();
    rig_wait_until(process_has_said(first, ": ok, ") && process_has_said(scene.service, ": ok, "));
    scene_expect_history("a\nb");

    scene_stage("c");
    scene_await_history("a\nb\nc");
    assert_false(process_has_said(first, "error: ") || process_has_said(scene.service, "error: "));
    kill(first->pid, SIGTERM);
    scene_expect_clean_end(first);
    scene_stop();
    scene_expect_history("a\nb\nc");
}

static void stopping_rolls_back_a_run_past_stop_timeout(G_GNUC_UNUSED void **state)
{
    start_held_run("}\nservice: {stop_timeout: 300ms");
    kill(scene.service->pid, SIGTERM);
    scene_await_log("stop_timeout has passed");
    scene_stop();
    if (!database_is(scene.database, "sqlite"))
        rig_wait_until(scene_lock_waits() == 0);
    scene_release_runs();
    scene_expect_history("a");
}

static void ctrl_c_cancels_the_statement_of_a_run(G_GNUC_UNUSED void **state)
{
    scene_stage("b");
    scene_hold_runs();
    Process *run = project_start(scene.project, "run j");
    scene_await_held_run();
    kill(run->pid, SIGINT);
    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, 1);
    assert_int_equal(scene_lock_waits(), 0);
    scene_release_runs();
    scene_expect_history("a");
    project_expect(scene.project, 0, "run j");
    scene_expect_history("a\nb");
}

int main(G_GNUC_UNUSED int argc, char **argv)
{
    const struct CMUnitTest anywhere[] = {
        scene_test(a_run_past_its_timeout),
        scene_test(a_worker_that_is_killed),
        scene_test(a_service_that_is_killed_takes_its_workers_along),
        scene_test(a_service_that_is_killed_at_any_moment),
        scene_test(two_services_on_one_database),
        scene_test(stopping_rolls_back_a_run_past_stop_timeout),
    };
    const struct CMUnitTest on_a_server[] = {
        scene_test(a_database_that_is_down_at_the_start),
        scene_test(a_database_that_crashes_and_restarts),
        scene_test(a_database_that_freezes),
        scene_test(a_deadlock),
        scene_test(ctrl_c_cancels_the_statement_of_a_run),
    };
    int failures = scene_run_tests(anywhere, argv);
    return g_str_equal(scene.engine, "sqlite") ? failures : failures + scene_run_tests(on_a_server, argv);
}
