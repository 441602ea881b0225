/* A dimension with random conventions, and what must be true of it after any run. */
#pragma once

#include "timeline_model.h"

enum { TICK = 10, EARLIEST = 10, TICKS = 7, HORIZON = 400 };

typedef struct {
    GRand *dice;
    Dimension *dimension;
    GArray *log;        /* the model's rows */
    GString *story;     /* for the message of a failure */
    gboolean retracted; /* a tie took back a row, which overwritten columns need not forget */
} Trial;

#define EXPECT(trial, condition) expect_that(trial, condition, #condition)

static inline void expect_that(const Trial *trial, gboolean holds, const char *condition)
{
    if (!holds)
        fail_msg("not %s, after:\n%s", condition, trial->story->str);
}

static inline int roll(const Trial *trial, int sides)
{
    return g_rand_int_range(trial->dice, 0, sides);
}

static inline Trial trial_begin(Feed feed, guint32 seed)
{
    Trial trial = {g_rand_new_with_seed(seed), NULL, rows_new(), g_string_new(NULL), FALSE};
    Dimension *dimension = trial.dimension = dimension_new(feed, roll(&trial, 2) ? TICK : 1);
    Rules *rules = &dimension->rules;
    rules->tombstones = roll(&trial, 2);
    rules->numbered = roll(&trial, 2);
    if (feed != FEED_INTERVALS) {
        rules->plain = !roll(&trial, 8);
        rules->ordered = !roll(&trial, 3);
        rules->first = rules->plain || roll(&trial, 2) ? MICROS_MAX : (Micros)roll(&trial, 2) * 3 * TICK;
        rules->late_window =
            feed != FEED_DATED || rules->plain || roll(&trial, 4) ? -1 : roll(&trial, 3 * TICK);
        for (int column = PHONE; column < COLUMNS; column++)
            if (!roll(&trial, 3) && (column != PRIOR_PHONE || dimension_has(dimension, PHONE))
                && (!rules->plain || (column != PRIOR_REGION && column != LATEST_REGION)))
                dimension_add_column(dimension, column);
    }
    if (rules->plain) {
        dimension->groups[REGION].role = dimension->groups[NAME].role = ROLE_OVERWRITE;
        rules->numbered = FALSE;
    }
    g_string_printf(trial.story,
                    "seed %u, tick %d, tombstones %d, plain %d, ordered %d, first %d, window %d, columns ",
                    seed, (int)dimension->tick, rules->tombstones, rules->plain, rules->ordered,
                    (int)rules->first, (int)rules->late_window);
    for (int column = 0; column < COLUMNS; column++)
        g_string_append_c(trial.story, dimension_has(dimension, column) ? "RNPMBrpL"[column] : '-');
    return trial;
}

static inline void trial_end(Trial *trial)
{
    g_rand_free(trial->dice);
    dimension_free(trial->dimension);
    g_array_unref(trial->log);
    g_string_free(trial->story, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_end)

static inline Micros random_time(const Trial *trial)
{
    return EARLIEST + (Micros)roll(trial, TICKS) * TICK + (roll(trial, 2) ? 0 : roll(trial, 3) * 3);
}

static inline Row random_row(const Trial *trial, Micros at)
{
    Row row = {.at = at,
               .is_delete = !roll(trial, 4),
               .order = trial->dimension->rules.ordered ? roll(trial, 3) : 0};
    for (int column = 0; !row.is_delete && column <= BORN; column++)
        if (dimension_has(trial->dimension, column))
            row.values[column] = column == NAME ? !roll(trial, 6) : roll(trial, 3);
    return row;
}

static inline void load(Trial *trial, GArray *staged, Micros now)
{
    Outcome outcome = dimension_load(trial->dimension, staged, now);
    g_string_append_printf(trial->story, "\nrun at %d:", (int)now);
    for (guint i = 0; i < staged->len; i++) {
        const Row *row = ROW_AT(staged, i);
        g_string_append(trial->story, row->is_delete ? " !" : " ");
        append_values(trial->story, trial->dimension, row);
        g_string_append_printf(trial->story, "@%d.%d", (int)row->at, row->order);
        if (trial->dimension->rules.feed == FEED_INTERVALS)
            g_string_append_printf(trial->story, "..%d/%u", (int)row->ends, row->part);
        g_string_append_c(trial->story, row->fault ? '?' : "INCDORL"[row->type]);
    }
    g_autofree char *text = dimension_text(trial->dimension);
    g_string_append_printf(trial->story, "\n  gives %s", text);
    EXPECT(trial, !outcome.refusal);
}

static inline const Row *version_at(const Trial *trial, Micros tick)
{
    const Row *found = NULL;
    for (guint i = 0; i < trial->dimension->versions->len; i++) {
        const Row *version = ROW_AT(trial->dimension->versions, i);
        if (version->at <= tick && tick < version->ends) {
            EXPECT(trial, !found);
            found = version;
        }
    }
    return found;
}

static inline void check_states(const Trial *trial)
{
    const Dimension *dimension = trial->dimension;
    Micros born = first_live_tick(dimension, trial->log),
           last = trial->log->len ? ROW_AT(trial->log, trial->log->len - 1)->at + TICK : 0;
    const Row *earliest = version_at(trial, dimension->rules.first);
    born = earliest && earliest->is_delete ? 0 : born;
    for (Micros tick = 0; tick <= last; tick += dimension->tick) {
        State state =
            state_at(dimension, trial->log, tick >= dimension->rules.first ? MAX(tick, born) : tick);
        const Row *version = version_at(trial, tick);
        EXPECT(trial, state.live == (version && !version->is_delete));
        if (!state.live)
            EXPECT(trial, dimension->rules.tombstones ? version || !state.ever_live : !version);
        if (!version || !state.ever_live)
            continue;
        EXPECT(trial, same_tracked(version->values, state.values));
        if (dimension_has(dimension, PRIOR_REGION))
            EXPECT(trial, version->values[PRIOR_REGION] == state.values[PRIOR_REGION]);
    }
}

static inline void check_plain_row(const Trial *trial)
{
    const Dimension *dimension = trial->dimension;
    const Row *last = last_row_of(trial->log);
    gboolean live = last && last == ROW_AT(trial->log, trial->log->len - 1);
    EXPECT(trial, dimension->versions->len <= 1);
    const Row *row = dimension->versions->len ? ROW_AT(dimension->versions, 0) : NULL;
    EXPECT(trial, live == (row && !row->is_delete));
    EXPECT(trial, live || !row || dimension->rules.tombstones);
    if (row && last && (live || !trial->retracted))
        EXPECT(trial, same_tracked(row->values, last->values));
}

static inline void check_overwritten(const Trial *trial)
{
    const Dimension *dimension = trial->dimension;
    const Row *last = last_row_of(trial->log), *newest = NULL;
    if (!last || (trial->retracted && last != ROW_AT(trial->log, trial->log->len - 1)))
        return;
    for (guint i = 0; i < dimension->versions->len; i++) {
        const Row *version = ROW_AT(dimension->versions, i);
        EXPECT(trial, version->values[PHONE] == last->values[PHONE]);
        if (dimension_has(dimension, LATEST_REGION))
            EXPECT(trial, version->values[LATEST_REGION] == last->values[REGION]);
        if (dimension_has(dimension, PRIOR_PHONE) && !trial->retracted)
            EXPECT(trial, version->values[PRIOR_PHONE] == prior_phone_of(dimension, trial->log));
        newest = version->ends == OPEN && !version->is_delete ? version : newest;
    }
    EXPECT(trial, !newest || newest->values[MOOD] == last->values[MOOD]);
}

static inline void check_versions(const Trial *trial, const GArray *before)
{
    const GArray *versions = trial->dimension->versions;
    EXPECT(trial, versions->len >= before->len);
    guint64 numbers = 0;
    for (guint i = 0; i < versions->len; i++) {
        const Row *version = ROW_AT(versions, i);
        EXPECT(trial, version->at <= version->ends);
        EXPECT(trial, version->values[BORN] == ROW_AT(before->len ? before : versions, 0)->values[BORN]);
        if (!trial->dimension->rules.numbered)
            continue;
        EXPECT(trial,
               version->number >= 1 && version->number <= versions->len && !(numbers >> version->number & 1));
        numbers |= G_GUINT64_CONSTANT(1) << (version->number & 63);
        for (guint other = 0; other < versions->len; other++)
            if (ROW_AT(versions, other)->at != trial->dimension->rules.first)
                EXPECT(trial,
                       ROW_AT(versions, other)->at >= version->at
                           || ROW_AT(versions, other)->number < version->number);
    }
}

static inline void check_replay(Trial *trial, GArray *staged, Micros now)
{
    gsize told = trial->story->len;
    load(trial, staged, now);
    EXPECT(trial, !trial->dimension->written);
    for (guint i = 0; i < staged->len; i++)
        EXPECT(trial, ROW_AT(staged, i)->type == ROW_UNCHANGED);
    g_string_truncate(trial->story, told);
}

static inline void check_dimension(const Trial *trial, const GArray *before)
{
    if (trial->dimension->rules.plain) {
        check_plain_row(trial);
    } else {
        check_states(trial);
        check_versions(trial, before);
    }
    check_overwritten(trial);
}
