#include "base/names.h"
#include "unit.h"

static void names_are_alike_in_any_case_and_encoding_of_accents(void **state G_GNUC_UNUSED)
{
    static const char *const alike[][2] = {
        {"Price", "PRICE"}, {"caf\u00E9", "CAFE\u0301"}, {"stra\u00DFe", "STRASSE"}, {"a\xFF", "A\xFF"}};
    for (size_t i = 0; i < G_N_ELEMENTS(alike); i++) {
        assert_true(names_alike(alike[i][0], alike[i][1]));
        g_autofree char *folded = names_fold(alike[i][0]);
        assert_text_taken(names_fold(alike[i][1]), folded);
    }
    assert_false(names_alike("caf\u00E9", "cafe"));
    assert_false(names_alike("a", "a "));
}

static void the_nearest_name_is_a_likely_misspelling(void **state G_GNUC_UNUSED)
{
    static const char *const names[] = {"carry", "track", "overwrite", "overwrite_current", NULL};
    assert_string_equal(names_nearest("trakc", names), "track");
    assert_string_equal(names_nearest("TRACK", names), "track");
    assert_string_equal(names_nearest("overwritecurrent", names), "overwrite_current");
    assert_null(names_nearest("schedule", names));
    g_autofree char *very_long = g_strnfill(1000, 'x');
    assert_null(names_nearest(very_long, names));
}

static void a_missing_list_counts_as_empty(void **state G_GNUC_UNUSED)
{
    assert_int_equal(names_count(NULL), 0);
    assert_int_equal(names_count((char *[]){"a", "b", NULL}), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(names_are_alike_in_any_case_and_encoding_of_accents),
        cmocka_unit_test(the_nearest_name_is_a_likely_misspelling),
        cmocka_unit_test(a_missing_list_counts_as_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
