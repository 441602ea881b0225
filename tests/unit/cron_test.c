#include "base/cron.h"
#include "base/error.h"
#include "unit.h"

static Micros utc(const char *text)
{
    Moment moment = {0};
    assert_true(moment_parse(text, &moment));
    return moment.micros;
}

/* `expected` lists the next times in UTC, to the minute. */
static void assert_fires(const char *expression, const char *zone_name, const char *after,
                         const char *expected)
{
    Cron cron;
    assert_true(cron_parse(expression, &cron, NULL));
    g_autoptr(GTimeZone) zone = g_time_zone_new_identifier(zone_name);
    g_autoptr(GString) times = g_string_new(NULL);
    for (Micros time = utc(after); times->len < strlen(expected);) {
        time = cron_next(&cron, zone, time);
        g_string_append_printf(times, "%s%.16s", times->len ? ", " : "", micros_format(time, 0).text);
    }
    assert_string_equal(times->str, expected);
}

static void fields_take_lists_ranges_steps_and_names(void **state G_GNUC_UNUSED)
{
    /* 2024-01-01 was a Monday. */
    static const char *const cases[][2] = {
        {"* * * * *", "2024-01-01 00:01, 2024-01-01 00:02"},
        {"*/25 * * * *", "2024-01-01 00:25, 2024-01-01 00:50, 2024-01-01 01:00"},
        {"5/30 * * * *", "2024-01-01 00:05, 2024-01-01 00:35, 2024-01-01 01:05"},
        {" 0\t 9-17/4,23 * * * ", "2024-01-01 09:00, 2024-01-01 13:00, 2024-01-01 17:00, 2024-01-01 23:00"},
        {"0 0 * * SAT-sun", "2024-01-06 00:00, 2024-01-07 00:00, 2024-01-13 00:00"},
        {"0 0 * * 7", "2024-01-07 00:00, 2024-01-14 00:00"},
        {"0 0 31 feb-April *", "2024-03-31 00:00, 2025-03-31 00:00"},
        {"0 0 29 2 *", "2024-02-29 00:00, 2028-02-29 00:00"},
        {"@daily", "2024-01-02 00:00"},
        {"@weekly", "2024-01-07 00:00"},
        {"@Monthly", "2024-02-01 00:00"},
        {"0 0 3 * fri", "2024-01-03 00:00, 2024-01-05 00:00, 2024-01-12 00:00"},
        {"0 0 */2 * fri", "2024-01-05 00:00, 2024-01-19 00:00"},
        {"0 0 30 2 mon", "2024-02-05 00:00"},
        {"0 0 29 2 */7", "2032-02-29 00:00, 2060-02-29 00:00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_fires(cases[i][0], "UTC", "2024-01-01", cases[i][1]);
    assert_fires("* * * * *", "UTC", "2024-01-01 00:00:59.999999", "2024-01-01 00:01");
    assert_fires("0 9 * * *", "Asia/Kathmandu", "2024-01-01", "2024-01-01 03:15");
}

static void a_skipped_time_runs_once_as_the_clocks_jump(void **state G_GNUC_UNUSED)
{
    assert_fires("30 2 * * *", "Europe/Berlin", "2024-03-30",
                 "2024-03-30 01:30, 2024-03-31 01:00, 2024-04-01 00:30");
    assert_fires("*/30 * * * *", "Europe/Berlin", "2024-03-31 00:00",
                 "2024-03-31 00:30, 2024-03-31 01:00, 2024-03-31 01:30");
    assert_fires("30 1 * * *", "Europe/Dublin", "2024-03-31", "2024-03-31 01:00, 2024-04-01 00:30");
    /* Samoa left out 30 December. */
    assert_fires("0 12 * * *", "Pacific/Apia", "2011-12-29",
                 "2011-12-29 22:00, 2011-12-30 10:00, 2011-12-30 22:00");
}

static void a_repeated_time_runs_the_first_time_only(void **state G_GNUC_UNUSED)
{
    assert_fires("30 2 * * *", "Europe/Berlin", "2024-10-27", "2024-10-27 00:30, 2024-10-28 01:30");
    assert_fires("30 2 * * *", "Europe/Berlin", "2024-10-27 01:10", "2024-10-28 01:30");
    assert_fires("30 1 * * *", "America/New_York", "2024-11-03", "2024-11-03 05:30, 2024-11-04 06:30");
    assert_fires("30 1 * * *", "Europe/Dublin", "2024-10-27", "2024-10-27 00:30, 2024-10-28 01:30");
    /* Moscow went from one standard time to another. */
    assert_fires("30 1 * * *", "Europe/Moscow", "2014-10-25", "2014-10-25 21:30, 2014-10-26 22:30");
}

static void time_ends_with_the_year_9999(void **state G_GNUC_UNUSED)
{
    Cron cron;
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    assert_true(cron_parse("@yearly", &cron, NULL));
    assert_true(cron_next(&cron, zone, utc("9999-01-01")) == MICROS_MAX);
    assert_true(cron_next(&cron, zone, MICROS_MAX) == MICROS_MAX);
    assert_true(cron_next(&cron, zone, MICROS_MIN) == utc("0002-01-01"));
}

static void wrong_expressions_say_why(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"", "has 0"},
        {"0 0 12 * * *", "has 6"},
        {"@reboot", "@hourly"},
        {"60 * * * *", "minute must be from 0 to 59"},
        {"0 24 * * *", "hour"},
        {"0 0 0 * *", "day of the month"},
        {"0 0 * ju *", "month must be from 1 to 12 or a name"},
        {"0 0 * * 8", "day of the week"},
        {"1,,2 * * * *", "minute"},
        {"-1 * * * *", "minute"},
        {"*/0 * * * *", "step"},
        {"*/90 * * * *", "step"},
        {"0 22-2 * * *", "22-23,0-2"},
        {"0 0 30 2 *", "never fires"},
        {"0 0 31 4,6 *", "never fires"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Cron cron;
        g_autoptr(GError) error = NULL;
        assert_false(cron_parse(cases[i][0], &cron, &error));
        assert_int_equal(error_exit_status(error), ERROR_WRONG);
        assert_contains(error->message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_take_lists_ranges_steps_and_names),
        cmocka_unit_test(a_skipped_time_runs_once_as_the_clocks_jump),
        cmocka_unit_test(a_repeated_time_runs_the_first_time_only),
        cmocka_unit_test(time_ends_with_the_year_9999),
        cmocka_unit_test(wrong_expressions_say_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
