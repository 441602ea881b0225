/* The rules of history, one example each. A run is written "a@10 b@20.2 !@30": the values, one letter for
   each column that the dimension has, or "!" for a delete; the time; and an order. An interval is "a@10-20".
 */
#include "timeline_rig.h"

enum { NOW = 1000 };

static Row parse_row(const Dimension *dimension, const char *text)
{
    Row row = {.is_delete = *text == '!', .ends = OPEN};
    for (int column = 0; column < COLUMNS && (g_ascii_islower(*text) || *text == '_'); column++)
        if (dimension_has(dimension, column) && column != NAME) {
            row.values[column] = *text == '_' ? 0 : *text - 'a' + 1;
            text++;
        }
    if (*text == '+') {
        row.values[NAME] = text[1] - 'a' + 1;
        row.part = dimension->groups[NAME].part;
    }
    char *rest;
    row.at = g_ascii_strtoll(strchr(text, '@') + 1, &rest, 10);
    if (*rest == '.')
        row.order = (int)g_ascii_strtoll(rest + 1, NULL, 10);
    if (*rest == '-')
        row.ends = g_ascii_strtoll(rest + 1, NULL, 10);
    return row;
}

static GArray *parse_rows(const Dimension *dimension, const char *text)
{
    GArray *rows = rows_new();
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (GStrv word = words; *word; word++) {
        Row row = parse_row(dimension, *word);
        g_array_append_val(rows, row);
    }
    return rows;
}

/* `letters` are the rows' verdicts, with "?" for a bad one. */
static void load_at(Dimension *dimension, Micros now, const char *rows, const char *letters,
                    const char *versions)
{
    g_autoptr(GArray) staged = parse_rows(dimension, rows);
    assert_int_equal(dimension_load(dimension, staged, now).refusal, REFUSAL_NONE);
    assert_text_taken(dimension_text(dimension), versions);
    g_autoptr(GString) verdicts = g_string_new(NULL);
    for (guint i = 0; i < staged->len; i++)
        g_string_append_c(verdicts, ROW_AT(staged, i)->fault ? '?' : "INCDORL"[ROW_AT(staged, i)->type]);
    if (letters)
        assert_string_equal(verdicts->str, letters);
}

static void load(Dimension *dimension, const char *rows, const char *letters, const char *versions)
{
    load_at(dimension, NOW, rows, letters, versions);
}

static Refusal refusal_at(Dimension *dimension, Micros now, const char *rows)
{
    g_autoptr(GArray) staged = parse_rows(dimension, rows);
    return dimension_load(dimension, staged, now).refusal;
}

static void take_over(Dimension *dimension, const char *versions)
{
    g_array_unref(dimension->versions);
    dimension->versions = parse_rows(dimension, versions);
}

#define DIMENSION(feed, tick) g_autoptr(Dimension) dimension = dimension_new(feed, tick)

static void a_row_that_changed_nothing_returns_after_a_late_one(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    load(dimension, "a@10 a@30", "NI", "a[10,)");
    load(dimension, "b@20", "L", "a[10,20) b[20,30) a[30,)");
}

static void an_early_delete_waits_for_its_row(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    load(dimension, "!@20", "I", "");
    load(dimension, "a@10", "L", "a[10,20)");
    load(dimension, "a@30", "N", "a[10,20) a[30,)");
}

static void the_last_row_of_a_tick_counts(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 10);
    load(dimension, "a@10 b@21 c@25", "NIC", "a[10,20) c[20,)");
    load(dimension, "d@23", "I", "a[10,20) c[20,)");
    load(dimension, "a@27", "R", "a[10,20) a[20,)");
}

static void a_tie_goes_to_the_later_run_and_is_bad_within_one(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension->rules.ordered = TRUE;
    load(dimension, "a@10.2 b@10.1 c@20 d@20", "NI??", "a[10,)");
    load(dimension, "c@10.1", "I", "a[10,)");
    load(dimension, "c@10.2 c@10.2", "IR", "c[10,)");
}

static void a_late_row_moves_the_start_of_a_version_that_agrees(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension->rules.numbered = TRUE;
    load(dimension, "a@10 b@30", "NC", "a[10,30)#1 b[30,)#2");
    load(dimension, "b@20 c@5", "LL", "a[10,20)#2 b[20,)#3 c[5,10)#1");
}

static void a_version_deleted_in_its_tick_stays_and_can_revive(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 10);
    load(dimension, "a@11", "N", "a[10,)");
    load(dimension, "!@12", "D", "a[10,10)");
    load(dimension, "b@13", "N", "b[10,)");
}

static void a_tombstone_repeats_the_version_before_it(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension->rules.tombstones = TRUE;
    load(dimension, "a@10 !@30 !@40", "NDI", "a[10,30) !a[30,)");
    load(dimension, "b@20", "L", "a[10,20) !b[30,) b[20,30)");
}

static void first_passes_to_an_earlier_version(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension->rules.first = 0;
    load(dimension, "a@20", "N", "a[0,)");
    load(dimension, "b@10", "L", "a[20,) b[0,20)");
}

static void a_row_past_the_window_must_agree(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 10);
    dimension->rules.late_window = 30;
    load(dimension, "a@10 b@90", "NC", "a[10,90) b[90,)");
    load(dimension, "a@20 c@30 c@41 a@42 d@60", "I?IIL", "a[10,60) b[90,) d[60,90)");
}

static void history_that_was_taken_over_is_final(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    take_over(dimension, "a@10-30 b@30");
    dimension->rules.taken_over = 30;
    load(dimension, "a@15 b@20 c@25 c@40", "II?C", "a[10,30) b[30,40) c[40,)");
}

static void broken_history_is_refused_unless_the_rows_agree_with_it(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    take_over(dimension, "b@1-5 a@10 a@20");
    load(dimension, "b@2 a@30", "II", "b[1,5) a[10,) a[20,)");
    assert_int_equal(refusal_at(dimension, NOW, "b@40"), REFUSAL_TWO_CURRENT);
    take_over(dimension, "a@10-25 b@20");
    assert_int_equal(refusal_at(dimension, NOW, "b@22"), REFUSAL_OVERLAP);
}

static void a_snapshot_is_never_late_and_time_does_not_run_backwards(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_SNAPSHOT, 1);
    load_at(dimension, 50, "a@20", "N", "a[20,)");
    load_at(dimension, 60, "b@20", "C", "a[20,60) b[60,)");
    load_at(dimension, 55, "b@10", "I", "a[20,60) b[60,)");
    assert_int_equal(refusal_at(dimension, 55, "c@10"), REFUSAL_BACKWARDS);
}

static void a_plain_table_holds_the_last_row(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension->rules.plain = TRUE;
    dimension->groups[REGION].role = dimension->groups[NAME].role = ROLE_OVERWRITE;
    load(dimension, "a@20", "N", "a");
    load(dimension, "b@10", "I", "a");
    load(dimension, "!@30", "D", "");
    load(dimension, "c@25", "I", "");
}

static void replayed_rows_overwrite_nothing(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension_add_column(dimension, MOOD);
    load(dimension, "aa@10 bb@20", "NC", "aa[10,20) bb[20,)");
    load(dimension, "aa@10 bb@20", "II", "aa[10,20) bb[20,)");
    load(dimension, "aa@10 bc@20", "IO", "aa[10,20) bc[20,)");
}

static void latest_outlasts_a_repeated_delete_without_dates(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_UNDATED, 10);
    dimension->rules.tombstones = TRUE;
    dimension_add_column(dimension, LATEST_REGION);
    load_at(dimension, 10, "a@10", "N", "aa[10,)");
    load_at(dimension, 21, "b@21", "C", "ab[10,20) bb[20,)");
    load_at(dimension, 22, "!@22", "D", "ab[10,20) !ab[20,)");
    load_at(dimension, 22, "!@22", "I", "ab[10,20) !ab[20,)");
}

static void previous_of_a_snapshot_does_not_go_back_to_its_first_row(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_SNAPSHOT, 1);
    dimension->rules.first = 0;
    dimension_add_column(dimension, PHONE);
    dimension_add_column(dimension, PRIOR_PHONE);
    load_at(dimension, 10, "aa@10", "N", "aa[0,)");
    load_at(dimension, 20, "bb@20", "C", "aba[0,20) bba[20,)");
    load_at(dimension, 30, "bc@30", "O", "acb[0,20) bcb[20,)");
    load_at(dimension, 40, "cc@40", "C", "acb[0,20) bcb[20,40) ccb[40,)");
}

static void previous_forgets_a_row_that_was_replaced_in_its_tick(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 10);
    dimension_add_column(dimension, PHONE);
    dimension_add_column(dimension, PRIOR_PHONE);
    load(dimension, "aa@11 ab@20", "NO", "aba[10,)");
    load(dimension, "ab@15", "L", "ab[10,)");
}

static void previous_from_before_the_take_over_stays(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 1);
    dimension_add_column(dimension, PHONE);
    dimension_add_column(dimension, PRIOR_PHONE);
    take_over(dimension, "abz@10");
    load(dimension, "bb@20", "C", "abz[10,20) bbz[20,)");
}

static void fixed_takes_the_first_row_that_counts(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_DATED, 10);
    dimension_add_column(dimension, BORN);
    load(dimension, "ax@11 by@12 cz@20", "INC", "by[10,20) cy[20,)");
    load(dimension, "dw@1", "L", "by[10,20) cy[20,) dy[0,10)");
}

static void intervals_keep_their_surrogate_keys(G_GNUC_UNUSED void **state)
{
    DIMENSION(FEED_INTERVALS, 1);
    load(dimension, "a@10-20 a@20-40 +x@30-50", NULL, "a[10,30) a+x[30,40) _+x[40,50)");
    load(dimension, "a@10-40 +x@35-50", NULL, "a[10,35) a+x[30,30) _+x[40,50) a+x[35,40)");
    dimension->required[0] = TRUE;
    load(dimension, "a@10-40 +x@35-50", NULL, "a[10,35) a+x[30,30) _+x[40,40) a+x[35,40)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_row_that_changed_nothing_returns_after_a_late_one),
        cmocka_unit_test(an_early_delete_waits_for_its_row),
        cmocka_unit_test(the_last_row_of_a_tick_counts),
        cmocka_unit_test(a_tie_goes_to_the_later_run_and_is_bad_within_one),
        cmocka_unit_test(a_late_row_moves_the_start_of_a_version_that_agrees),
        cmocka_unit_test(a_version_deleted_in_its_tick_stays_and_can_revive),
        cmocka_unit_test(a_tombstone_repeats_the_version_before_it),
        cmocka_unit_test(first_passes_to_an_earlier_version),
        cmocka_unit_test(a_row_past_the_window_must_agree),
        cmocka_unit_test(history_that_was_taken_over_is_final),
        cmocka_unit_test(broken_history_is_refused_unless_the_rows_agree_with_it),
        cmocka_unit_test(a_snapshot_is_never_late_and_time_does_not_run_backwards),
        cmocka_unit_test(a_plain_table_holds_the_last_row),
        cmocka_unit_test(replayed_rows_overwrite_nothing),
        cmocka_unit_test(latest_outlasts_a_repeated_delete_without_dates),
        cmocka_unit_test(previous_of_a_snapshot_does_not_go_back_to_its_first_row),
        cmocka_unit_test(previous_forgets_a_row_that_was_replaced_in_its_tick),
        cmocka_unit_test(previous_from_before_the_take_over_stays),
        cmocka_unit_test(fixed_takes_the_first_row_that_counts),
        cmocka_unit_test(intervals_keep_their_surrogate_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
