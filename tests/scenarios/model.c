#include "scenarios/model.h"

static gboolean comes_after(const Row *row, const Row *other)
{
    if (row->hour != other->hour)
        return row->hour > other->hour;
    return row->order != other->order ? row->order > other->order : row->run > other->run;
}

gboolean row_is_replaced(const GArray *rows, const Row *row)
{
    for (guint i = 0; i < rows->len; i++) {
        const Row *other = &g_array_index(rows, Row, i);
        if (other->key == row->key && other->hour == row->hour && other->order == row->order
            && other->run > row->run)
            return TRUE;
    }
    return FALSE;
}

static const Row *last_row(const GArray *rows, int key, int from, int until, gboolean with_deletes)
{
    const Row *last = NULL;
    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);
        if (row->key == key && row->hour >= from && row->hour < until && (with_deletes || !row->deleted)
            && (!last || comes_after(row, last)))
            last = row;
    }
    return last;
}

Truth truth_at(const GArray *rows, int key, int hour, int tick)
{
    Truth truth = {.previous = NO_VALUE};
    for (int start = 0; start <= hour; start += tick) {
        const Row *row = last_row(rows, key, start, start + tick, TRUE);
        if (!row)
            continue;
        truth.live = !row->deleted;
        if (row->deleted)
            continue;
        if (truth.was_live && row->tracked[0] != truth.tracked[0])
            truth.previous = truth.tracked[0];
        truth.was_live = TRUE;
        truth.tracked[0] = row->tracked[0];
        truth.tracked[1] = row->tracked[1];
    }
    const Row *newest = last_row(rows, key, 0, G_MAXINT, FALSE);
    if (newest) {
        truth.overwritten = newest->overwritten;
        truth.latest = newest->tracked[0];
    }
    return truth;
}
