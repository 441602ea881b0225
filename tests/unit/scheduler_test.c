/* Several jobs together: requests, depends_on, room for workers, reloads and stopping. */
#include "scheduler_rig.h"

static Job *add_plain(const char *name, const char *depends_on)
{
    Job *job = add_job(name, SCHEDULE_NONE, 0);
    job->depends_on = depends_on ? g_strsplit(depends_on, " ", -1) : NULL;
    return job;
}

/* Each letter of `names` is a job. */
static void request(const char *names, Cause cause, guint64 waiter)
{
    g_autoptr(GPtrArray) jobs = g_ptr_array_new();
    for (guint i = 0; i < rig.jobs->len; i++)
        if (strstr(names, ((Job *)rig.jobs->pdata[i])->name))
            g_ptr_array_add(jobs, rig.jobs->pdata[i]);
    scheduler_request(rig.scheduler, jobs, cause, FALSE, waiter);
}

static void succeed(const char *name, gint64 written, const char *starts)
{
    end_run(name, 0, written, NULL);
    expect_starts(starts);
}

static void start_diamond(void)
{
    add_plain("a", NULL);
    add_plain("b", "a");
    add_plain("c", "a");
    add_plain("d", "b c");
    start_service(4, 0);
}

static void requests_during_a_run_queue_one_more(G_GNUC_UNUSED void **state)
{
    add_plain("a", NULL);
    start_service(4, 0);
    request("a", CAUSE_SIGNAL, 0);
    expect_starts("run a");
    assert_true(rig.task.obeys_pause);
    for (int i = 0; i < 1000; i++)
        request("a", CAUSE_SIGNAL, 0);
    request("a", CAUSE_TRIGGER, 1);
    scheduler_request(rig.scheduler, rig.jobs, CAUSE_TRIGGER, TRUE, 2);
    expect_starts("");
    assert_int_equal(scheduler_find(rig.scheduler, "a")->tickets->len, 4);

    succeed("a", 0, "run a");
    assert_string_equal(rig.answers->str, "");
    assert_true(rig.task.force && !rig.task.obeys_pause);
    end_run("a", ERROR_FAILED, 0, NULL);
    assert_string_equal(rig.answers->str, "1:a=failed 2:a=failed ");
    sleep_until("run a");
    assert_true(!rig.task.force && rig.task.obeys_pause);
}

static void followers_run_once_for_a_change_and_only_then(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("a", CAUSE_TRIGGER, 0);
    expect_starts("run a");
    succeed("a", 0, "");

    request("a", CAUSE_TRIGGER, 0);
    expect_starts("run a");
    succeed("a", 1, "run b, run c");
    assert_true(rig.task.obeys_pause);
    succeed("b", 1, "");
    succeed("c", 1, "run d");
    succeed("d", 1, "");
}

static void a_joint_run_keeps_the_order_through_jobs_that_it_leaves_out(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("ad", CAUSE_TRIGGER, 1);
    expect_starts("run a");
    succeed("a", 0, "run d");
    succeed("d", 0, "");
    assert_string_equal(rig.answers->str, "1:a=ok 1:d=ok ");
}

static void a_failure_stops_only_dependants_and_they_come_later(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("abcd", CAUSE_TRIGGER, 1);
    expect_starts("run a");
    succeed("a", 1, "run b, run c");
    end_run("b", ERROR_FAILED, 0, NULL);
    succeed("c", 0, "");
    assert_string_equal(rig.answers->str, "1:a=ok 1:b=failed 1:d=failed 1:c=ok ");
    sleep_until("run b");
    succeed("b", 0, "run d");
}

static void a_stuck_job_does_not_hold_up_its_followers_own_requests(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("a", CAUSE_TRIGGER, 0);
    expect_starts("run a");
    request("b", CAUSE_TRIGGER, 0);
    expect_starts("run b");
}

static void jobs_that_are_due_together_run_in_order(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, SECONDS(60));
    add_plain("b", "a")->schedule.kind = SCHEDULE_EVERY;
    ((Job *)rig.jobs->pdata[1])->schedule.interval = SECONDS(60);
    start_service(4, rig.now.utc);
    sleep_until("run a");
    succeed("a", 1, "run b");
    succeed("b", 1, "");
}

static void a_lost_worker_may_have_changed_the_target(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("b", CAUSE_TRIGGER, 0);
    expect_starts("run b");
    finish("b", (TaskOutcome){.ran = TRUE, .lost = TRUE, .result.status = RUN_FAILED});
    sleep_until("run b");
    succeed("b", 0, "run d");
}

static void a_paused_follower_catches_up_when_it_is_resumed(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("b", CAUSE_TRIGGER, 0);
    expect_starts("run b");
    succeed("b", 1, "run d");
    end_look("d", .paused = TRUE);
    expect_starts("");
    scheduler_set_paused(rig.scheduler, scheduler_find(rig.scheduler, "d"), FALSE, rig.now);
    expect_starts("run d");
}

static void a_follower_that_was_left_behind_catches_up_at_the_start(G_GNUC_UNUSED void **state)
{
    add_plain("a", NULL);
    add_plain("b", "a");
    add_plain("c", "a");
    configure(4, "first");
    expect_starts("probe a, probe b, probe c");
    end_look("b", .last_started = utc("2024-05-01"));
    end_look("a", .last_started = utc("2024-05-02"));
    end_look("c", .last_started = utc("2024-05-03"), .last_succeeded = utc("2024-05-02"));
    expect_starts("run b");
    assert_int_equal(scheduler_find(rig.scheduler, "c")->record.last_success, utc("2024-05-02"));
}

static void runs_take_turns_and_a_frozen_database_starves_no_other(G_GNUC_UNUSED void **state)
{
    add_plain("a", NULL);
    add_plain("b", NULL);
    add_plain("c", NULL);
    add_plain("d", NULL)->connection = &rig.far;
    start_service(2, 0);
    request("abcd", CAUSE_SIGNAL, 0);
    expect_starts("run a, run b");
    assert_int_equal(sleep_until("run d"), SECONDS(15));
    succeed("d", 0, "");
    request("a", CAUSE_SIGNAL, 0);
    succeed("a", 0, "run c");
    succeed("b", 0, "run a");
}

static void stuck_probes_starve_no_other_database(G_GNUC_UNUSED void **state)
{
    for (int i = 0; i < 50; i++)
        add_job((char[]){(char)('A' + i), 0}, SCHEDULE_POLL, SECONDS(1));
    add_job("z", SCHEDULE_POLL, SECONDS(1))->connection = &rig.far;
    configure(1, "first");
    g_free(start_due());
    assert_int_equal(sleep_until("probe z"), SECONDS(1));
    end_look("z", .fingerprint = "1");
    expect_starts("run z");
}

static void a_reload_keeps_what_it_does_not_change(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_POLL, SECONDS(5));
    configure(4, "first");
    expect_starts("probe a");
    end_look("a", .fingerprint = "1");
    expect_starts("run a");
    configure(4, "first");
    end_run("a", 0, 1, "1");
    sleep_until("probe a");
    end_look("a", .fingerprint = "1");

    request("a", CAUSE_SIGNAL, 0);
    expect_starts("run a");
    configure(4, "second");
    end_run("a", 0, 1, "1");
    expect_starts("probe a");
    end_look("a", .fingerprint = "1");
    expect_starts("run a");
}

static void a_removed_job_finishes_its_run_and_no_more(G_GNUC_UNUSED void **state)
{
    add_plain("a", NULL);
    start_service(4, 0);
    request("a", CAUSE_TRIGGER, 1);
    expect_starts("run a");
    request("a", CAUSE_TRIGGER, 2);
    g_ptr_array_set_size(rig.jobs, 0);
    configure(4, "first");
    succeed("a", 1, "");
    assert_string_equal(rig.answers->str, "2:a=failed 1:a=ok ");
    assert_null(scheduler_find(rig.scheduler, "a"));
}

static void stopping_answers_every_waiter(G_GNUC_UNUSED void **state)
{
    start_diamond();
    request("ab", CAUSE_TRIGGER, 1);
    expect_starts("run a");
    scheduler_stop(rig.scheduler);
    succeed("a", 1, "");
    assert_string_equal(rig.answers->str, "1:b=failed 1:a=ok ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scheduler_test(requests_during_a_run_queue_one_more),
        scheduler_test(followers_run_once_for_a_change_and_only_then),
        scheduler_test(a_joint_run_keeps_the_order_through_jobs_that_it_leaves_out),
        scheduler_test(a_failure_stops_only_dependants_and_they_come_later),
        scheduler_test(a_stuck_job_does_not_hold_up_its_followers_own_requests),
        scheduler_test(jobs_that_are_due_together_run_in_order),
        scheduler_test(a_lost_worker_may_have_changed_the_target),
        scheduler_test(a_paused_follower_catches_up_when_it_is_resumed),
        scheduler_test(a_follower_that_was_left_behind_catches_up_at_the_start),
        scheduler_test(runs_take_turns_and_a_frozen_database_starves_no_other),
        scheduler_test(stuck_probes_starve_no_other_database),
        scheduler_test(a_reload_keeps_what_it_does_not_change),
        scheduler_test(a_removed_job_finishes_its_run_and_no_more),
        scheduler_test(stopping_answers_every_waiter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
