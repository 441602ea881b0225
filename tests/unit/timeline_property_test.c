/* Random runs under random conventions, against timeline_model.h. $SCDD_TRIALS asks for more seeds. */
#include "timeline_trial.h"

static gboolean followed_in_its_tick(const Trial *trial, const GArray *rows, const Row *row)
{
    for (guint i = 0; i < rows->len; i++)
        if (rows_by_time(ROW_AT(rows, i), row) >= 0 && ROW_AT(rows, i) != row
            && tick_at(trial->dimension, ROW_AT(rows, i)->at) == tick_at(trial->dimension, row->at))
            return TRUE;
    return FALSE;
}

/* Checks which rows were bad, and adds those that count to the log. */
static void follow_dated_run(Trial *trial, const GArray *staged)
{
    g_autoptr(GArray) known = g_array_copy(trial->log);
    GTimeSpan window = trial->dimension->rules.late_window;
    Micros limit = window >= 0 && known->len ? ROW_AT(known, known->len - 1)->at - window : MICROS_MIN;
    for (guint i = 0; i < staged->len; i++) {
        const Row *row = ROW_AT(staged, i);
        EXPECT(trial, has_conflict(staged, row) == (row->fault == FAULT_CONFLICT));
        if (row->fault == FAULT_CONFLICT)
            continue;
        if (row->at >= limit) {
            EXPECT(trial, !row->fault);
            trial->retracted |= log_dated_row(trial->log, row);
        } else if (state_agrees(state_at(trial->dimension, known, tick_at(trial->dimension, row->at)), row)) {
            EXPECT(trial, !row->fault && row->type == ROW_UNCHANGED);
        } else if (!followed_in_its_tick(trial, staged, row) && !followed_in_its_tick(trial, known, row)) {
            EXPECT(trial, row->fault == FAULT_TOO_LATE);
        }
    }
}

static void play_dated(guint32 seed)
{
    g_auto(Trial) trial = trial_begin(FEED_DATED, seed);
    for (int runs = 1 + roll(&trial, 6); runs > 0; runs--) {
        g_autoptr(GArray) before = g_array_copy(trial.dimension->versions);
        g_autoptr(GArray) staged = rows_new();
        for (int rows = 1 + roll(&trial, 3); rows > 0; rows--) {
            Row row = random_row(&trial, random_time(&trial));
            g_array_append_val(staged, row);
        }
        load(&trial, staged, HORIZON);
        follow_dated_run(&trial, staged);
        check_dimension(&trial, before);
        if (roll(&trial, 2))
            check_replay(&trial, staged, HORIZON);
    }
    check_replay(&trial, trial.log, HORIZON);
}

static Micros last_start_or_end(const Trial *trial)
{
    /* All that is remembered here is the true start of a version that is stored at `first`. */
    const GArray *memory = trial->dimension->memory;
    Micros last = memory->len ? tick_at(trial->dimension, ROW_AT(memory, 0)->at) : -1;
    for (guint i = 0; i < trial->dimension->versions->len; i++) {
        const Row *version = ROW_AT(trial->dimension->versions, i);
        last = MAX(last, version->ends == OPEN ? version->at : version->ends);
    }
    return last;
}

/* One row a run, which says what is true now. */
static void play_present(Feed feed, guint32 seed)
{
    g_auto(Trial) trial = trial_begin(feed, seed);
    const Dimension *dimension = trial.dimension;
    Micros now = EARLIEST;
    for (int runs = 1 + roll(&trial, 8); runs > 0; runs--) {
        g_autoptr(GArray) before = g_array_copy(dimension->versions);
        g_autoptr(GArray) staged = rows_new();
        now += (Micros)roll(&trial, 4) * 6;
        Row row = random_row(&trial, now);
        row.at -= feed == FEED_SNAPSHOT && !row.is_delete ? roll(&trial, (int)now) : 0;
        g_array_append_val(staged, row);
        Micros reached = last_start_or_end(&trial);
        load(&trial, staged, now);
        if (state_agrees(state_at(dimension, trial.log, OPEN), &row))
            row.at = MAX(reached, 0);
        else if (tick_at(dimension, row.at) <= reached)
            row.at = now;
        if (row.is_delete && dimension->rules.plain && !dimension->rules.tombstones)
            g_array_set_size(trial.log, 0);
        /* Earlier rows that left no trace in the history do not hold this one back. */
        for (guint i = 0; i < trial.log->len; i++)
            ROW_AT(trial.log, i)->at = MIN(ROW_AT(trial.log, i)->at, MAX(reached, 0));
        g_array_append_val(trial.log, row);
        check_dimension(&trial, before);
        check_replay(&trial, staged, now);
    }
}

static void play_undated(guint32 seed)
{
    play_present(FEED_UNDATED, seed);
}

static void play_snapshots(guint32 seed)
{
    play_present(FEED_SNAPSHOT, seed);
}

static GArray *random_intervals(const Trial *trial)
{
    GArray *rows = rows_new();
    gboolean names_have_ends = roll(trial, 2);
    for (int count = 1 + roll(trial, 5); count > 0; count--) {
        Row row = {.at = random_time(trial), .part = roll(trial, 2)};
        row.ends = row.part && !names_have_ends ? UNTIL_NEXT
            : roll(trial, 6)                    ? row.at + (Micros)roll(trial, 7) * 5 - 5
                                                : OPEN;
        row.values[row.part ? NAME : REGION] = roll(trial, 3);
        g_array_append_val(rows, row);
    }
    return rows;
}

static void check_starts(const Trial *trial, const GArray *before)
{
    const GArray *versions = trial->dimension->versions;
    for (guint i = 0; i < versions->len; i++) {
        const Row *version = ROW_AT(versions, i), *earlier = version_at(trial, version->at - 1);
        const Row *holder = version_at(trial, version->at);
        if (version->at < version->ends && earlier && earlier->is_delete == version->is_delete)
            EXPECT(trial, !version->is_delete && !same_tracked(earlier->values, version->values));
        if (i >= before->len)
            continue;
        EXPECT(trial, version->at == ROW_AT(before, i)->at);
        if (ROW_AT(before, i)->at < ROW_AT(before, i)->ends && holder && holder->at == version->at)
            EXPECT(trial, holder == version);
    }
}

static void play_intervals(guint32 seed)
{
    g_auto(Trial) trial = trial_begin(FEED_INTERVALS, seed);
    trial.dimension->required[roll(&trial, 2)] = !roll(&trial, 3);
    for (int runs = 1 + roll(&trial, 4); runs > 0; runs--) {
        g_autoptr(GArray) before = g_array_copy(trial.dimension->versions);
        g_autoptr(GArray) staged = random_intervals(&trial);
        load(&trial, staged, HORIZON);
        gboolean any_counts = FALSE;
        for (guint i = 0; i < staged->len; i++) {
            EXPECT(&trial,
                   interval_is_bad(staged, ROW_AT(staged, i)) == (ROW_AT(staged, i)->fault != FAULT_NONE));
            any_counts |= !ROW_AT(staged, i)->fault && ROW_AT(staged, i)->ends != ROW_AT(staged, i)->at;
        }
        if (any_counts)
            g_array_set_size(trial.log, 0);
        for (Micros tick = 0; any_counts && tick < EARLIEST + (TICKS + 4) * TICK;
             tick += trial.dimension->tick) {
            Row bucket = bucket_at(trial.dimension, staged, tick);
            g_array_append_val(trial.log, bucket);
        }
        check_states(&trial);
        check_versions(&trial, before);
        check_starts(&trial, before);
        check_replay(&trial, staged, HORIZON);
    }
}

static void play_seeds(void **state)
{
    void (*const *play)(guint32) = *state;
    const char *asked = g_getenv("SCDD_TRIALS");
    for (guint32 seed = asked ? g_ascii_strtoull(asked, NULL, 10) : 1000, all = seed; seed > 0; seed--)
        (*play)(all - seed);
}

int main(void)
{
    static void (*plays[])(guint32) = {play_dated, play_undated, play_snapshots, play_intervals};
    const struct CMUnitTest tests[] = {
        {"dated_rows_give_one_history_however_they_arrive", play_seeds, NULL, NULL, &plays[0]},
        {"undated_rows_happen_at_the_runs_time", play_seeds, NULL, NULL, &plays[1]},
        {"snapshots_say_what_is_true_now", play_seeds, NULL, NULL, &plays[2]},
        {"intervals_are_cut_into_versions", play_seeds, NULL, NULL, &plays[3]},
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
