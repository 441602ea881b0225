#include "scenarios/trial.h"

#include "support/value.h"

#include <stdio.h>

#define FIRST "2000-01-01"
#define OPEN "2099-12-31"

static Row random_row(GRand *random, int key, int run)
{
    Row row = {.key = key, .run = run, .deleted = g_rand_int_range(random, 0, 4) == 0};
    row.hour = 8 * g_rand_int_range(random, 0, TRIAL_HOURS / 8);
    row.order = g_rand_int_range(random, 0, 2);
    row.tracked[0] = g_rand_int_range(random, NO_VALUE, 2);
    row.tracked[1] = g_rand_int_range(random, 0, 5) == 0;
    row.overwritten = g_rand_int_range(random, NO_VALUE, 2);
    return row;
}

/* Rows equal in order are bad within a run. And when a delete replaces a row, the rules leave open whether
   that row's overwritten values still count. */
static gboolean makes_an_unfair_tie(const GArray *rows, const Row *row)
{
    for (guint i = 0; i < rows->len; i++) {
        const Row *other = &g_array_index(rows, Row, i);
        if (other->key == row->key && other->hour == row->hour && other->order == row->order
            && (other->run == row->run || (row->deleted && !other->deleted)))
            return TRUE;
    }
    return FALSE;
}

static void add_rows(Trial *trial, GRand *random, int key, int run)
{
    for (int count = trial->snapshot ? 1 : g_rand_int_range(random, 0, 4); count > 0; count--) {
        Row row = random_row(random, key, run);
        if (trial->snapshot)
            row.hour = trial->run_hours[run];
        if (!makes_an_unfair_tie(trial->rows, &row))
            g_array_append_val(trial->rows, row);
    }
}

Trial *trial_new(guint32 seed)
{
    static const char *const ways[] = {"update_insert", "merge", "rebuild"};
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    Trial *trial = g_new0(Trial, 1);
    trial->snapshot = seed % 4 == 3;
    trial->apply = ways[seed % G_N_ELEMENTS(ways)];
    gboolean *conventions[] = {&trial->tombstones, &trial->first,  &trial->inclusive,
                               &trial->open_date,  &trial->by_day, &trial->other_types};
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++)
        *conventions[i] = g_rand_boolean(random);
    trial->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (int run = 0, hour = 0; run < TRIAL_RUNS; run++, hour += 8 * g_rand_int_range(random, 1, 4)) {
        trial->run_hours[run] = hour;
        for (int key = 0; key < TRIAL_KEYS; key++)
            add_rows(trial, random, key, run);
    }
    return trial;
}

void trial_free(Trial *trial)
{
    g_array_unref(trial->rows);
    g_free(trial);
}

void trial_set_up(const Trial *trial, Link *link, Project *project)
{
    link_exec(link, "CREATE TABLE stg (id int, a int, b int, o int, ts $time, seq int, op int)");
    project_write(
        project,
        "jobs:\n  j:\n    key: id\n    apply: %s\n    batch_rows: 50\n    source: {table: stg, %s}\n    %s\n"
        "    target: {table: dim, version_number: nth, row_updated_at: touched, precision: %s,\n"
        "             valid_from: {column: valid_from%s}, valid_to: {inclusive: %s%s}%s}",
        trial->apply,
        trial->snapshot ? "mode: snapshot, max_deletes: 100%, order_by: [ts, seq, op]"
                        : "changed_at: ts, order_by: seq, deleted_when: {column: op, in: [1]}",
        trial->other_types ? "overwrite: o\n    previous: {a_before: a}\n    latest: {a_now: a}"
                           : "ignore: o",
        trial->by_day ? "day" : "second", trial->first ? ", first: " FIRST : "",
        trial->inclusive ? "true" : "false", trial->open_date ? ", open: " OPEN : "",
        trial->tombstones ? ", deleted_flag: gone" : "");
}

char *hour_text(int hour)
{
    return g_strdup_printf("2024-03-%02d %02d:00:00", 1 + hour / 24, hour % 24);
}

/* Values are digits, so "-1" is only ever NO_VALUE. */
static char *with_nulls(const char *values)
{
    return rig_replace(values, "-1", LINK_NULL);
}

void trial_stage(const Trial *trial, Link *link, int run)
{
    g_autoptr(GPtrArray) staged = rows_new();
    for (guint i = 0; i < trial->rows->len; i++) {
        const Row *row = &g_array_index(trial->rows, Row, i);
        if ((run == EVERY_RUN ? row_is_replaced(trial->rows, row) : row->run != run)
            || (trial->snapshot && row->deleted))
            continue;
        g_autofree char *time = hour_text(row->hour);
        g_autofree char *numbers =
            g_strdup_printf("%d|%d|%d|%d|%s|%d|%d", row->key, row->tracked[0], row->tracked[1],
                            row->overwritten, time, row->order, row->deleted);
        g_autofree char *line = with_nulls(numbers);
        g_ptr_array_add(staged, g_strsplit(line, "|", 0));
    }
    link_exec(link, "DELETE FROM stg");
    link_insert(link, "stg", staged);
}

enum { START, END, CURRENT, NUMBER, GONE, VALUES };

static gboolean is_open(const Trial *trial, GStrv version)
{
    return g_str_equal(version[END], trial->open_date ? OPEN : LINK_NULL);
}

/* Canonical times sort as text. */
static gboolean covers(const Trial *trial, GStrv version, const char *time)
{
    return strcmp(version[START], time) <= 0
        && (is_open(trial, version) || strcmp(time, version[END]) < (trial->inclusive ? 1 : 0));
}

/* What the versions say of a time: their values, "gone" for a tombstone, or nothing. */
static char *found_at(const Trial *trial, const GPtrArray *versions, int hour)
{
    g_autofree char *written = hour_text(hour);
    g_autofree char *time = value_canonical(written);
    GString *found = g_string_new(NULL);
    for (guint i = 0; i < versions->len; i++) {
        GStrv version = versions->pdata[i];
        g_autofree char *values = g_strjoinv("|", version + VALUES);
        if (covers(trial, version, time))
            g_string_append_printf(found, "[%s]", g_str_equal(version[GONE], "1") ? "gone" : values);
    }
    return g_string_free(found, FALSE);
}

static char *wanted_from(const Trial *trial, Truth truth)
{
    if (!truth.live)
        return g_strdup(trial->tombstones && truth.was_live ? "[gone]" : "");
    g_autofree char *text = trial->other_types
        ? g_strdup_printf("[%d|%d|%d|%d|%d]", truth.tracked[0], truth.tracked[1], truth.overwritten,
                          truth.previous, truth.latest)
        : g_strdup_printf("[%d|%d]", truth.tracked[0], truth.tracked[1]);
    return with_nulls(text);
}

static G_GNUC_NORETURN void fail_on_key(const GArray *rows, int key, const GPtrArray *versions,
                                        const char *fault)
{
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->key == key)
            fprintf(stderr, "run %d: %s order %d: %s a=%d b=%d o=%d\n", row->run + 1, hour_text(row->hour),
                    row->order, row->deleted ? "delete" : "row", row->tracked[0], row->tracked[1],
                    row->overwritten);
    }
    rig_fail("key %d %s\nstart|end|current|number|gone|a|b|o|previous|latest\n%s", key, fault,
             rows_text(versions, FALSE));
}

static void check_key(const Trial *trial, const GArray *rows, int key, const GPtrArray *versions)
{
    for (guint i = 0; i < versions->len; i++) {
        GStrv version = versions->pdata[i];
        if (g_str_equal(version[CURRENT], "1") != is_open(trial, version))
            fail_on_key(rows, key, versions, "has a flag that disagrees with its end");
        if (g_ascii_strtoull(version[NUMBER], NULL, 10) != i + 1)
            fail_on_key(rows, key, versions, "has versions that are not numbered from 1");
    }
    int tick = trial->by_day ? 24 : 4;
    /* Backwards, so that `first` can stretch the earliest live version over the time before it. */
    Truth earliest = {0};
    for (int hour = TRIAL_HOURS; hour >= 0; hour -= tick) {
        Truth truth = truth_at(rows, key, hour, tick);
        earliest = truth.live ? truth : earliest;
        g_autofree char *wanted = wanted_from(trial, trial->first && !truth.was_live ? earliest : truth);
        g_autofree char *found = found_at(trial, versions, hour);
        /* A version that was deleted in its own tick stays as a tombstone, which the model never sees. */
        gboolean leftover = trial->tombstones && !truth.was_live && g_str_equal(found, "[gone]");
        if (!g_str_equal(found, wanted) && !leftover)
            fail_on_key(
                rows, key, versions,
                g_strdup_printf("at %s is \"%s\" and should be \"%s\"", hour_text(hour), found, wanted));
    }
}

void trial_check(const Trial *trial, Link *link, int last_run)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (int key = 0; key < TRIAL_KEYS; key++) {
        g_array_set_size(rows, 0);
        for (guint i = 0; i < trial->rows->len; i++) {
            const Row *row = &g_array_index(trial->rows, Row, i);
            if (row->key == key && row->run <= last_run)
                g_array_append_vals(rows, row, 1);
        }
        g_autoptr(GPtrArray) versions = link_rows(
            link,
            "SELECT valid_from, valid_to, is_current, nth, %s, a, b%s FROM dim WHERE id = %d ORDER BY nth",
            trial->tombstones ? "gone" : "0", trial->other_types ? ", o, a_before, a_now" : "", key);
        check_key(trial, rows, key, versions);
    }
}
