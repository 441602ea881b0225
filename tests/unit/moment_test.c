#include "base/moment.h"
#include "unit.h"

static Moment parsed(const char *text)
{
    Moment moment = {0};
    if (!moment_parse(text, &moment))
        fail_msg("did not read \"%s\"", text);
    return moment;
}

static void iso_times_are_read(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text;
        gboolean zoned;
        const char *shown;
    } cases[] = {
        {"0001-01-01", FALSE, "0001-01-01"},
        {"2024-02-29T09:30", FALSE, "2024-02-29 09:30:00"},
        {"1969-12-31 23:59:59,25", FALSE, "1969-12-31 23:59:59.250"},
        {"9999-12-31 23:59:59.9999999", FALSE, "9999-12-31 23:59:59.999999"},
        {"2024-01-01T00:00:00Z", TRUE, "2024-01-01"},
        {"2024-01-01 00:00:00+01", TRUE, "2023-12-31 23:00:00"},
        {"2024-01-01 00:00:00 -0330", TRUE, "2024-01-01 03:30:00"},
        {"1880-01-01 00:53:28+00:53:28", TRUE, "1880-01-01"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Moment moment = parsed(cases[i].text);
        assert_true(moment.set);
        assert_int_equal(moment.zoned, cases[i].zoned);
        assert_string_equal(micros_show(moment.micros).text, cases[i].shown);
    }
    assert_int_equal(parsed("2001-09-09 01:46:40").micros, 1000000000 * G_TIME_SPAN_SECOND);
}

static void anything_else_is_refused(void **state G_GNUC_UNUSED)
{
    static const char *const texts[] = {"",
                                        "2024",
                                        "2024-1-1",
                                        "01/02/2024",
                                        "2023-02-29",
                                        "0000-00-00",
                                        "2024-13-01",
                                        "2024-01-01T",
                                        "2024-01-01 24:00",
                                        "2024-01-01 10:00:60",
                                        "2024-01-01 10:00:00.",
                                        "2024-01-01 10:00+",
                                        "2024-01-01 10:00+01:",
                                        "2024-01-01 10:00Zulu",
                                        "2024-01-01 10:00 PM"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        Moment moment;
        if (moment_parse(texts[i], &moment))
            fail_msg("read \"%s\"", texts[i]);
    }
}

static void times_are_cut_down_also_before_1970(void **state G_GNUC_UNUSED)
{
    assert_int_equal(micros_cut(1999, 1000), 1000);
    assert_true(micros_cut(-1, 1000) == -1000);
    assert_true(micros_cut(-1000, 1000) == -1000);
    assert_true(micros_cut(MICROS_MAX, 1000) == MICROS_MAX);
    assert_true(micros_cut(MICROS_MIN, 1000) == MICROS_MIN);
}

static void times_are_written_to_the_digits_asked_for(void **state G_GNUC_UNUSED)
{
    Micros time = parsed("1969-07-20 20:17:40.999999").micros;
    assert_string_equal(micros_format(time, -1).text, "1969-07-20");
    assert_string_equal(micros_format(time, 0).text, "1969-07-20 20:17:40");
    assert_string_equal(micros_format(time, 3).text, "1969-07-20 20:17:40.999");
    assert_string_equal(micros_iso_utc(time).text, "1969-07-20T20:17:40.999999Z");
    assert_string_equal(micros_show(MICROS_MAX).text, "infinity");
    assert_string_equal(micros_show(MICROS_MIN).text, "-infinity");
}

static void zones_convert_both_ways(void **state G_GNUC_UNUSED)
{
    g_autoptr(GTimeZone) berlin = g_time_zone_new_identifier("Europe/Berlin");
    static const char *const cases[][3] = {
        /* as written, on the wall, in UTC */
        {"2024-07-01 12:00:00.5", "2024-07-01 12:00:00.500", "2024-07-01 10:00:00.500"},
        {"2024-01-01 12:00Z", "2024-01-01 13:00:00", "2024-01-01 12:00:00"},
        {"2024-03-31 02:30", "2024-03-31 02:30:00", "2024-03-31 01:00:00"},
        {"2024-10-27 02:30", "2024-10-27 02:30:00", "2024-10-27 00:30:00"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_string_equal(micros_show(moment_on_wall(parsed(cases[i][0]), berlin)).text, cases[i][1]);
        assert_string_equal(micros_show(moment_in_utc(parsed(cases[i][0]), berlin)).text, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(iso_times_are_read),
        cmocka_unit_test(anything_else_is_refused),
        cmocka_unit_test(times_are_cut_down_also_before_1970),
        cmocka_unit_test(times_are_written_to_the_digits_asked_for),
        cmocka_unit_test(zones_convert_both_ways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
