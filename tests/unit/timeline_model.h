/* The rules of history, said plainly: every row that ever counted is kept, and each question is answered by
   reading them all. */
#pragma once

#include "timeline_rig.h"

/* What holds during one tick. */
typedef struct {
    gboolean live;
    gboolean ever_live; /* then `values` are those of the last live tick */
    guint32 values[COLUMNS];
} State;

static inline gboolean same_tracked(const guint32 *one, const guint32 *other)
{
    return one[REGION] == other[REGION] && one[NAME] == other[NAME];
}

static inline gboolean same_compared(const Row *one, const Row *other)
{
    if (one->is_delete || other->is_delete)
        return one->is_delete == other->is_delete;
    return same_tracked(one->values, other->values) && one->values[PHONE] == other->values[PHONE]
        && one->values[MOOD] == other->values[MOOD];
}

static inline gboolean state_agrees(State state, const Row *row)
{
    return state.live ? !row->is_delete && same_tracked(state.values, row->values) : row->is_delete;
}

/* `log` is in the order of history. Of the rows in one tick, the last counts. */
static inline State state_at(const Dimension *dimension, const GArray *log, Micros tick)
{
    State state = {0};
    for (guint i = 0; i < log->len && tick_at(dimension, ROW_AT(log, i)->at) <= tick; i++) {
        const Row *row = ROW_AT(log, i);
        if (i + 1 < log->len && tick_at(dimension, row[1].at) == tick_at(dimension, row->at))
            continue;
        state.live = !row->is_delete;
        if (!state.live)
            continue;
        if (state.ever_live && state.values[REGION] != row->values[REGION])
            state.values[PRIOR_REGION] = state.values[REGION];
        state.values[REGION] = row->values[REGION];
        state.values[NAME] = row->values[NAME];
        state.ever_live = TRUE;
    }
    return state;
}

/* -1 if the key never lived. */
static inline Micros first_live_tick(const Dimension *dimension, const GArray *log)
{
    for (guint i = 0; i < log->len; i++)
        if (state_at(dimension, log, tick_at(dimension, ROW_AT(log, i)->at)).live)
            return tick_at(dimension, ROW_AT(log, i)->at);
    return -1;
}

static inline const Row *last_row_of(const GArray *log)
{
    for (guint i = log->len; i-- > 0;)
        if (!ROW_AT(log, i)->is_delete)
            return ROW_AT(log, i);
    return NULL;
}

/* A dated row that another row follows in its tick never held. */
static inline guint32 prior_phone_of(const Dimension *dimension, const GArray *log)
{
    const Row *last = last_row_of(log), *later = last;
    for (const Row *row = last; row > ROW_AT(log, 0);) {
        row--;
        gboolean passed_over = dimension->rules.feed == FEED_DATED
            && tick_at(dimension, row->at) == tick_at(dimension, later->at);
        if (row->is_delete || passed_over)
            continue;
        if (row->values[PHONE] != last->values[PHONE])
            return row->values[PHONE];
        later = row;
    }
    return 0;
}

static inline gboolean has_conflict(const GArray *staged, const Row *row)
{
    for (guint i = 0; i < staged->len; i++)
        if (!rows_by_time(ROW_AT(staged, i), row) && !same_compared(ROW_AT(staged, i), row))
            return TRUE;
    return FALSE;
}

/* Returns whether it took the place of a row that differs from it. */
static inline gboolean log_dated_row(GArray *log, const Row *row)
{
    guint at = 0;
    while (at < log->len && rows_by_time(ROW_AT(log, at), row) < 0)
        at++;
    gboolean ties = at < log->len && !rows_by_time(ROW_AT(log, at), row);
    gboolean differs = ties && !same_compared(ROW_AT(log, at), row);
    if (ties)
        g_array_remove_index(log, at);
    g_array_insert_val(log, at, *row);
    return differs;
}

static inline gboolean interval_holds(const Row *row, Micros time)
{
    return row->at <= time && (row->ends == UNTIL_NEXT ? row->at == time : time < row->ends);
}

static inline gboolean interval_is_bad(const GArray *rows, const Row *row)
{
    for (guint i = 0; i < rows->len; i++) {
        const Row *other = ROW_AT(rows, i);
        Micros later = MAX(row->at, other->at);
        if (other->part == row->part && !same_compared(row, other) && interval_holds(row, later)
            && interval_holds(other, later))
            return TRUE;
    }
    return row->ends != UNTIL_NEXT && row->ends < row->at;
}

static inline const Row *interval_covering(const Dimension *dimension, const GArray *rows, guint part,
                                           Micros tick)
{
    const Row *found = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = ROW_AT(rows, i);
        if (row->part == part && !interval_is_bad(rows, row) && tick_at(dimension, row->at) <= tick
            && (row->ends == UNTIL_NEXT || tick < tick_at(dimension, row->ends))
            && (!found || row->at > found->at))
            found = row;
    }
    return found;
}

/* What the sources say of one tick, as a row. */
static inline Row bucket_at(const Dimension *dimension, const GArray *rows, Micros tick)
{
    const Row *region = interval_covering(dimension, rows, 0, tick),
              *name = interval_covering(dimension, rows, 1, tick);
    return (Row){
        .at = tick,
        .values = {[REGION] = region ? region->values[REGION] : 0, [NAME] = name ? name->values[NAME] : 0},
        .is_delete =
            (!region && !name) || (!region && dimension->required[0]) || (!name && dimension->required[1])};
}
