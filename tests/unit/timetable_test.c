/* One job's schedule, seen through the scheduler. */
#include "scheduler_rig.h"

static void add_cron_job(const char *cron, const char *zone)
{
    Schedule *schedule = &add_job("a", SCHEDULE_CRON, 0)->schedule;
    schedule->cron = g_strdup(cron);
    g_time_zone_unref(schedule->timezone);
    schedule->timezone = g_time_zone_new_identifier(zone);
    assert_non_null(schedule->timezone);
}

static void expect_run_at(const char *time)
{
    sleep_until("run a");
    assert_string_equal(micros_format(rig.now.utc, 0).text, time);
    end_run("a", 0, 0, NULL);
}

static void start_polling(SourceMode mode)
{
    add_job("a", SCHEDULE_POLL, SECONDS(5))->source->mode = mode;
    configure(4, "first");
}

#define poll_sees(...)                                                                                       \
    do {                                                                                                     \
        sleep_until("probe a");                                                                              \
        end_look("a", __VA_ARGS__);                                                                          \
    } while (0)

static void expect_run(int code, const char *fingerprint)
{
    expect_starts("run a");
    end_run("a", code, 1, fingerprint);
}

static void a_skipped_cron_time_runs_once(G_GNUC_UNUSED void **state)
{
    rig.now.utc = utc("2024-03-29 12:00");
    add_cron_job("30 2 * * *", "Europe/Berlin");
    start_service(4, 0);
    expect_run_at("2024-03-30 01:30:00");
    expect_run_at("2024-03-31 01:00:00");
    expect_run_at("2024-04-01 00:30:00");
}

static void a_repeated_cron_time_runs_once_even_across_a_restart(G_GNUC_UNUSED void **state)
{
    rig.now.utc = utc("2024-10-26 12:00");
    add_cron_job("30 2 * * *", "Europe/Berlin");
    start_service(4, 0);
    expect_run_at("2024-10-27 00:30:00");
    pass(45 * G_TIME_SPAN_MINUTE);
    configure(4, "second");
    poll_sees(.last_started = utc("2024-10-27 00:30:00.05"));
    expect_run_at("2024-10-28 01:30:00");
}

static void missed_cron_times_are_made_up_once(G_GNUC_UNUSED void **state)
{
    add_cron_job("0 3 * * *", "UTC");
    start_service(4, utc("2024-05-20 03:00:01"));
    expect_run_at("2024-06-01 12:00:00");
    expect_run_at("2024-06-02 03:00:00");
}

static void every_carries_on_from_the_last_run(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, G_TIME_SPAN_HOUR);
    start_service(4, utc("2024-06-01 11:20"));
    expect_run_at("2024-06-01 12:20:00");
    pass(SECONDS(7));
    expect_run_at("2024-06-01 13:20:00");
}

static void missed_intervals_are_made_up_once(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, G_TIME_SPAN_HOUR);
    start_service(4, utc("2024-05-01"));
    expect_run_at("2024-06-01 12:00:00");
    expect_run_at("2024-06-01 13:00:00");
}

static void setting_the_clock_moves_no_interval(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, SECONDS(10));
    start_service(4, utc("2030-01-01"));
    rig.now.utc -= G_TIME_SPAN_DAY;
    assert_int_equal(sleep_until("run a"), SECONDS(10));
}

static void times_that_pass_during_a_run_queue_one_more(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, SECONDS(10));
    start_service(4, 0);
    expect_starts("run a");
    for (int i = 0; i < 5; i++) {
        pass(SECONDS(10));
        expect_starts("");
    }
    end_run("a", 0, 0, NULL);
    expect_run(0, NULL);
    assert_int_equal(sleep_until("run a"), SECONDS(10));
}

static void failures_are_retried_with_growing_delays(G_GNUC_UNUSED void **state)
{
    add_job("a", SCHEDULE_EVERY, G_TIME_SPAN_DAY);
    start_service(4, 0);
    expect_starts("run a");
    const int delays[] = {1, 2, 4, 8, 16, 32, 64, 128, 256, 300, 300};
    for (size_t i = 0; i < G_N_ELEMENTS(delays); i++) {
        end_run("a", ERROR_FAILED, 0, NULL);
        assert_int_equal(sleep_until("run a"), SECONDS(delays[i]));
    }
    end_run("a", ERROR_WAITING, 0, NULL);
    assert_int_equal(sleep_until("run a"), SECONDS(60));
    end_run("a", ERROR_REFUSED, 0, NULL);
    sleep_until("run a");
    assert_int_equal(rig.now.utc, utc("2024-06-02 12:00"));
    end_run("a", ERROR_FAILED, 0, NULL);
    assert_int_equal(sleep_until("run a"), SECONDS(1));
}

static void failed_probes_back_off_and_get_more_time(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    expect_starts("probe a");
    const Timetable *times = &scheduler_find(rig.scheduler, "a")->times;
    assert_int_equal(timetable_time_limit(times, &rig.task), SECONDS(30));
    const int delays[] = {1, 2, 4, 8, 16, 30, 30};
    for (size_t i = 0; i < G_N_ELEMENTS(delays); i++) {
        pass(SECONDS(30));
        finish("a", (TaskOutcome){0});
        assert_int_equal(sleep_until("probe a"), SECONDS(delays[i]));
    }
    assert_int_equal(timetable_time_limit(times, &rig.task), SECONDS(120));
}

static void a_poll_runs_only_for_a_change(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    poll_sees(.fingerprint = "1");
    expect_run(0, "1");
    assert_int_equal(sleep_until("probe a"), SECONDS(5));
    end_look("a", .fingerprint = "1");
    poll_sees(.fingerprint = "empty", .idle = TRUE);
    poll_sees(.fingerprint = "2");
    expect_run(0, "2");
}

static void a_change_that_a_trigger_loaded_and_that_is_taken_back_is_seen(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    poll_sees(.fingerprint = "1");
    expect_run(0, "1");
    scheduler_request(rig.scheduler, rig.jobs, CAUSE_TRIGGER, FALSE, 0);
    expect_run(0, "2");
    poll_sees(.fingerprint = "1");
    expect_run(0, "1");
}

static void a_row_that_was_gone_when_the_run_read_is_loaded_when_it_returns(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    poll_sees(.fingerprint = "1");
    expect_starts("run a");
    finish("a",
           (TaskOutcome){.ran = TRUE,
                         .look = {.taken = TRUE, .fingerprint = "1"},
                         .loaded = "empty",
                         .result.status = RUN_OK});
    poll_sees(.fingerprint = "1");
    expect_run(0, "1");
}

static void pending_rows_run_again_unless_they_were_refused(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    poll_sees(.fingerprint = "1", .pending = TRUE);
    expect_run(0, "1");
    poll_sees(.fingerprint = "1", .pending = TRUE);
    expect_run(ERROR_REFUSED, "1");
    poll_sees(.fingerprint = "1", .pending = TRUE);
    poll_sees(.fingerprint = "2", .pending = TRUE);
    expect_run(0, "2");
}

static void await_confirming_run(const char *fingerprint)
{
    assert_int_equal(sleep_until("run a"), SECONDS(5));
    assert_string_equal(rig.task.settled, fingerprint);
}

static void a_snapshot_waits_until_two_looks_agree(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_SNAPSHOT);
    poll_sees(.fingerprint = "1");
    await_confirming_run("1");
    end_look("a", .fingerprint = "2"); /* the worker found it still changing */
    poll_sees(.fingerprint = "2");
    expect_run(0, "2");

    /* The run may have read 3, so 2 is no longer known to be loaded. */
    poll_sees(.fingerprint = "3");
    await_confirming_run("3");
    end_look("a", .fingerprint = "2");
    poll_sees(.fingerprint = "2");
    expect_run(0, "2");
    poll_sees(.fingerprint = "2");
    expect_starts("");
}

static void a_source_is_loaded_again_after_a_pause(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    poll_sees(.fingerprint = "1");
    expect_run(0, "1");
    poll_sees(.fingerprint = "1", .paused = TRUE);
    poll_sees(.paused = TRUE);
    assert_false(rig.task.with_source);
    poll_sees(.paused = FALSE);
    assert_int_equal(sleep_until("probe a"), 0);
    end_look("a", .fingerprint = "1");
    expect_run(0, "1");
}

static void news_of_a_pause_outranks_a_look_that_was_under_way(G_GNUC_UNUSED void **state)
{
    start_polling(MODE_CHANGES);
    expect_starts("probe a");
    JobState *job = scheduler_find(rig.scheduler, "a");
    scheduler_set_paused(rig.scheduler, job, TRUE, rig.now);
    end_look("a", .fingerprint = "1", .idle = TRUE);
    assert_true(job->times.paused);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scheduler_test(a_skipped_cron_time_runs_once),
        scheduler_test(a_repeated_cron_time_runs_once_even_across_a_restart),
        scheduler_test(missed_cron_times_are_made_up_once),
        scheduler_test(every_carries_on_from_the_last_run),
        scheduler_test(missed_intervals_are_made_up_once),
        scheduler_test(setting_the_clock_moves_no_interval),
        scheduler_test(times_that_pass_during_a_run_queue_one_more),
        scheduler_test(failures_are_retried_with_growing_delays),
        scheduler_test(failed_probes_back_off_and_get_more_time),
        scheduler_test(a_poll_runs_only_for_a_change),
        scheduler_test(a_change_that_a_trigger_loaded_and_that_is_taken_back_is_seen),
        scheduler_test(a_row_that_was_gone_when_the_run_read_is_loaded_when_it_returns),
        scheduler_test(pending_rows_run_again_unless_they_were_refused),
        scheduler_test(a_snapshot_waits_until_two_looks_agree),
        scheduler_test(a_source_is_loaded_again_after_a_pause),
        scheduler_test(news_of_a_pause_outranks_a_look_that_was_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
