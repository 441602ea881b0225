#include "timeline/buckets.h"

#include "timeline/cells.h"

/* A row with a start alone lasts until the next one starts, which its end of MICROS_MIN says. */
static gboolean lasts_until_next(const Item *item)
{
    return item->ends == MICROS_MIN;
}

static gboolean reaches_past(const Item *item, Micros time)
{
    return lasts_until_next(item) ? item->at == time : item->ends > time;
}

/* Of the rows so far, one that disagrees with the next reaches past its start exactly if the one that
   reaches furthest does, or else the furthest among those that disagree with that one. */
static void find_overlaps(const History *history, GPtrArray *rows)
{
    Event *furthest[2] = {NULL, NULL};
    for (guint i = 0; i < rows->len; i++) {
        Event *row = rows->pdata[i];
        gboolean like_first = i > 0 && items_agree(history, furthest[0]->item, row->item);
        Event *rival = furthest[like_first];
        if (rival && reaches_past(rival->item, row->at))
            rival->fault = row->fault = FAULT_OVERLAP;
        if (i == 0 || row->item->ends >= furthest[0]->item->ends) {
            furthest[1] = like_first ? furthest[1] : furthest[0];
            furthest[0] = row;
        } else if (!like_first && (!furthest[1] || row->item->ends > furthest[1]->item->ends)) {
            furthest[1] = row;
        }
    }
    /* The other way round: does the next row that disagrees start before this one ends? */
    Micros differs_from = MICROS_MAX;
    for (guint i = rows->len; i-- > 1;) {
        Event *row = rows->pdata[i - 1];
        const Event *next = rows->pdata[i];
        differs_from = items_agree(history, row->item, next->item) ? differs_from : next->at;
        if (reaches_past(row->item, differs_from))
            row->fault = FAULT_OVERLAP;
    }
}

/* One source's rows, walked along with time. */
typedef struct {
    GPtrArray *rows;
    guint next;
    const Item *covering;
} Walk;

static const Item *walk_to(Walk *walk, Micros tick)
{
    for (; walk->next < walk->rows->len; walk->next++) {
        const Event *row = walk->rows->pdata[walk->next];
        if (row->tick > tick)
            break;
        const Item *held = walk->covering;
        if (!row->fault && (!held || row->item->end_tick >= held->end_tick))
            walk->covering = row->item;
    }
    const Item *held = walk->covering;
    return held && (lasts_until_next(held) || held->end_tick > tick) ? held : NULL;
}

static void add_bucket(History *history, Walk *walks, guint parts, Micros tick)
{
    const Rules *rules = history->rules;
    Event *bucket = event_new(history, EVENT_STAGED, ((Event *)history->staged->pdata[0])->item);
    bucket->at = bucket->tick = tick;
    bucket->fault = FAULT_NONE;
    gboolean covered = FALSE, lacking = FALSE;
    for (guint part = 0; part < parts; part++) {
        const Item *item = walk_to(&walks[part], tick);
        covered |= item != NULL;
        lacking |= !item && rules->required[part];
        bucket->item = item ? item : bucket->item;
        for (guint group = 0; group < rules->group_count; group++)
            if (rules->groups[group].part == part)
                bucket->cells[group] = cell_of(history, item, group);
    }
    bucket->is_delete = !covered || lacking;
    g_ptr_array_add(history->events, bucket);
}

static int by_value(gconstpointer a, gconstpointer b)
{
    Micros one = *(const Micros *)a, other = *(const Micros *)b;
    return (one > other) - (one < other);
}

static void gather_intervals(History *history, guint count, Walk *walks)
{
    for (const Item *item = history->items; item < history->items + count; item++) {
        if (item->origin != ORIGIN_STAGED)
            continue;
        Event *row = event_new(history, EVENT_STAGED, item);
        g_ptr_array_add(history->staged, row);
        if (!row->fault && !lasts_until_next(item) && item->ends < item->at)
            row->fault = FAULT_BACKWARDS;
        if (!row->fault && item->ends != item->at)
            g_ptr_array_add(walks[item->part].rows, row);
    }
}

void cut_into_buckets(History *history, guint count)
{
    guint parts = history->rules->part_count;
    g_autofree Walk *walks = g_new0(Walk, parts);
    for (guint part = 0; part < parts; part++)
        walks[part].rows = g_ptr_array_new();
    gather_intervals(history, count, walks);

    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(Micros));
    for (guint part = 0; part < parts; part++) {
        find_overlaps(history, walks[part].rows);
        for (guint i = 0; i < walks[part].rows->len; i++) {
            const Event *row = walks[part].rows->pdata[i];
            if (row->fault)
                continue;
            g_array_append_val(cuts, row->tick);
            if (!lasts_until_next(row->item) && row->item->ends != MICROS_MAX)
                g_array_append_val(cuts, row->item->end_tick);
        }
    }
    g_array_sort(cuts, by_value);
    for (guint i = 0; i < cuts->len; i++)
        if (!i || g_array_index(cuts, Micros, i) != g_array_index(cuts, Micros, i - 1))
            add_bucket(history, walks, parts, g_array_index(cuts, Micros, i));
    if (history->events->len)
        history->from_tick = MICROS_MIN;
    for (guint part = 0; part < parts; part++)
        g_ptr_array_unref(walks[part].rows);
}
