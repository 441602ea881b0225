#include "base/duration.h"
#include "unit.h"

static void durations_are_read_and_written(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *text;
        GTimeSpan span;
        const char *written;
    } cases[] = {
        {"0", 0, "0s"},
        {"500ms", 500000, "500ms"},
        {"5 s", 5000000, "5s"},
        {"90m", 5400000000, "1h30m"},
        {"1.5h", 5400000000, "1h30m"},
        {"1h 30m", 5400000000, "1h30m"},
        {"0.0012349s", 1234, "1ms234us"},
        {"2w", 1209600000000, "14d"},
        {"365000d", DURATION_MAX, "365000d"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        GTimeSpan span = -1;
        assert_true(duration_parse(cases[i].text, &span));
        assert_int_equal(span, cases[i].span);
        assert_text_taken(duration_format(span), cases[i].written);
    }
    assert_text_taken(duration_format(-1500000), "-1s500ms");
}

static void anything_else_is_refused(void **state G_GNUC_UNUSED)
{
    static const char *const texts[] = {
        "",    "5",    "s",    "-5s",  "1M",   "1mo",        "1,5h",
        "1.h", "1e3s", "1m1h", "1s1s", "1h30", "365000d1us", "99999999999999999999999d"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        GTimeSpan span;
        if (duration_parse(texts[i], &span))
            fail_msg("read \"%s\"", texts[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(durations_are_read_and_written),
        cmocka_unit_test(anything_else_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
