#include "timeline/known.h"

#include "timeline/cells.h"
#include "timeline/partial.h"

#define ORDER(one, other) (((one) > (other)) - ((one) < (other)))

gboolean version_is_empty(const Version *version)
{
    return version->end <= version->start;
}

static int by_start(gconstpointer a, gconstpointer b)
{
    const Version *one = a, *other = b;
    return one->start != other->start ? ORDER(one->start, other->start) : ORDER(one->end, other->end);
}

static const Item *find_anchor(const History *history, guint count)
{
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_MEMORY && item->anchor)
            return item;
    return NULL;
}

static const Item *find_inferred(const History *history, guint count)
{
    const Item *found = NULL;
    for (const Item *item = history->items; item < history->items + count; item++) {
        if (item->origin == ORIGIN_VERSION && (found || !item->inferred))
            return NULL;
        found = item->origin == ORIGIN_VERSION ? item : found;
    }
    return found;
}

void gather_versions(History *history, guint count)
{
    const Item *anchor = find_anchor(history, count);
    history->inferred = find_inferred(history, count);
    for (const Item *item = history->items; item < history->items + count; item++) {
        if (item->origin != ORIGIN_VERSION || item == history->inferred)
            continue;
        Version version = {item, cells_new(history, item), item->at, item->tick, item->end_tick, FALSE,
                           FALSE};
        if (history->rules->plain) {
            version.at = version.start = MICROS_MIN;
        } else if (anchor && item->at == history->rules->first && anchor->tick < item->end_tick) {
            version.at = anchor->at;
            version.start = anchor->tick;
            version.anchored = TRUE;
        }
        g_array_append_val(history->versions, version);
    }
    g_array_sort(history->versions, by_start);
    for (guint i = 0; i < history->versions->len; i++)
        if (!version_is_empty(VERSION_AT(history, i)))
            g_ptr_array_add(history->spans, VERSION_AT(history, i));
}

Version *version_covering(const History *history, Micros tick)
{
    guint low = 0, high = history->spans->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (((const Version *)history->spans->pdata[middle])->start <= tick)
            low = middle + 1;
        else
            high = middle;
    }
    Version *version = low ? history->spans->pdata[low - 1] : NULL;
    return version && tick < version->end ? version : NULL;
}

Version *version_newest(const History *history)
{
    if (history->spans->len)
        return history->spans->pdata[history->spans->len - 1];
    return history->versions->len ? VERSION_AT(history, history->versions->len - 1) : NULL;
}

static gboolean is_live(const Version *version)
{
    return version && !version->item->is_delete;
}

gboolean version_agrees(const History *history, const Version *version, const Event *event)
{
    if (!is_live(version) || event->is_delete)
        return is_live(version) != event->is_delete;
    return cells_agree(history, version->cells, event->cells, ROLE_BIT(ROLE_TRACK));
}

static Event *imply(History *history, const Version *version, Micros at, Micros tick, gboolean is_delete)
{
    Event *event = event_new(history, EVENT_IMPLIED, version ? version->item : history->items);
    event->at = at;
    event->tick = tick;
    event->fault = FAULT_NONE;
    event->is_delete = event->said_delete = is_delete;
    if (version)
        cells_copy(history, event->cells, version->cells, ~0U);
    if (history->rules->partial)
        mark_silences(history, event);
    g_ptr_array_add(history->known, event);
    return event;
}

/* Rows of one time go by their order and then by their runs. Without dates, the run comes first. */
static int by_time(gconstpointer a, gconstpointer b, gpointer rules)
{
    const Event *one = *(Event *const *)a, *other = *(Event *const *)b;
    if (one->tick != other->tick || one->at != other->at)
        return one->tick != other->tick ? ORDER(one->tick, other->tick) : ORDER(one->at, other->at);
    if (one->kind != other->kind)
        return ORDER(one->kind, other->kind);
    int by_run = ORDER(one->item->number, other->item->number),
        by_order = ORDER(one->item->rank, other->item->rank);
    return by_order && (!by_run || ((const Rules *)rules)->feed == FEED_DATED) ? by_order : by_run;
}

/* The dimension is the truth. Where somebody has edited it, or the job has gained a column, a remembered
   row takes its values from the version at its time, or is forgotten. */
static void bend_to_versions(History *history)
{
    Micros checked = MICROS_MAX;
    for (guint i = history->known->len; i-- > 0;) {
        Event *event = history->known->pdata[i];
        const Version *version = version_covering(history, event->tick);
        if (event->tick == checked)
            continue;
        if (is_live(version) == event->is_delete) {
            event->dropped = TRUE;
            continue;
        }
        checked = event->tick;
        if (!version_agrees(history, version, event))
            cells_copy(history, event->cells, version->cells, ROLE_BIT(ROLE_TRACK));
    }
}

/* A plain table shows only the present, so only the last row can be checked against it. */
static void bend_to_row(History *history)
{
    const Event *last = history->known->len ? history->known->pdata[history->known->len - 1] : NULL;
    if (last && is_live(version_newest(history)) == last->is_delete)
        for (guint i = 0; i < history->known->len; i++)
            ((Event *)history->known->pdata[i])->dropped = TRUE;
}

/* Remembered rows say more about their tick than a version does. `next` walks along them. */
static gboolean remembers_tick(const History *history, guint remembered, guint *next, Micros tick)
{
    while (*next < remembered && ((Event *)history->known->pdata[*next])->tick < tick)
        ++*next;
    return *next < remembered && ((Event *)history->known->pdata[*next])->tick == tick;
}

static void imply_from_versions(History *history)
{
    const Rules *rules = history->rules;
    /* Without dates, too few partial rows are remembered to stand for a version. */
    guint remembered = rules->partial && rules->feed != FEED_DATED ? 0 : history->known->len, next = 0;
    for (guint i = 0; i < history->spans->len; i++) {
        const Version *version = history->spans->pdata[i];
        const Version *after = i + 1 < history->spans->len ? history->spans->pdata[i + 1] : NULL;
        if (!remembers_tick(history, remembered, &next, version->start))
            imply(history, version, version->at, version->start, version->item->is_delete);
        if (version->end >= (after ? after->start : MICROS_MAX)
            || remembers_tick(history, remembered, &next, version->end))
            continue;
        Event *gap = imply(history, version, version->end, version->end, TRUE);
        /* One feed's delete, now forgotten, did not end what the others had said. */
        for (guint group = 0; next && rules->partial && rules->part_count > 1 && group < rules->group_count;
             group++)
            gap->cells[group].silent = TRUE;
    }
}

/* The next snapshot that was loaded said what the dimension now holds at its date. */
static void imply_next_snapshot(History *history)
{
    Micros tick = history->rules->until;
    for (guint i = 0; i < history->known->len; i++)
        if (((Event *)history->known->pdata[i])->tick == tick)
            return;
    const Version *version = version_covering(history, tick);
    imply(history, version, tick, tick, !is_live(version));
}

static void sort_known(const History *history)
{
    g_ptr_array_sort_with_data(history->known, by_time, (gpointer)history->rules);
}

/* The same as bend_to_versions, for rows that first need the values of those before them. */
static void complete_known_events(History *history)
{
    Standing now = standing_new(history);
    for (guint i = 0; i < history->known->len; i++) {
        Event *event = history->known->pdata[i];
        const Version *version = version_covering(history, event->tick);
        complete_event(history, &now, event);
        if (history->rules->plain || !is_last_of_tick(history->known, i))
            continue;
        event->overruled = is_live(version) == event->is_delete;
        event->is_delete = !is_live(version);
        if (is_live(version))
            cells_bend(history, event->cells, version->cells, ROLE_BIT(ROLE_TRACK));
        complete_event(history, &now, event);
    }
}

static void gather_partial_events(History *history)
{
    if (!history->rules->plain)
        imply_from_versions(history);
    sort_known(history);
    note_unspoken(history, version_newest(history));
    complete_known_events(history);
    if (!history->rules->plain)
        return;
    bend_to_row(history);
    keep_undropped(history->known);
    if (history->known->len)
        return;
    imply_from_versions(history);
    note_unspoken(history, version_newest(history));
    complete_known_events(history);
}

static void gather_whole_events(History *history)
{
    (history->rules->plain ? bend_to_row : bend_to_versions)(history);
    keep_undropped(history->known);
    if (!history->rules->plain || !history->known->len)
        imply_from_versions(history);
    if (history->rules->backfills)
        imply_next_snapshot(history);
    sort_known(history);
}

void gather_known_events(History *history, guint count)
{
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_MEMORY)
            g_ptr_array_add(history->known, event_new(history, EVENT_REMEMBERED, item));
    sort_known(history);
    (history->rules->partial ? gather_partial_events : gather_whole_events)(history);

    const Version *newest = version_newest(history);
    for (guint i = history->known->len; newest && i-- > 0;) {
        Event *event = history->known->pdata[i];
        if (!event->said_delete) {
            gboolean only_versions_know = history->rules->partial && history->rules->feed != FEED_DATED;
            cells_bend(history, event->cells, newest->cells,
                       only_versions_know ? OVERWRITTEN_ROLES : ROLE_BIT(ROLE_OVERWRITE));
            break;
        }
    }
    if (history->known->len)
        history->newest = ((Event *)history->known->pdata[history->known->len - 1])->at;
    if (newest)
        history->newest = MAX(history->newest, VERSION_AT(history, history->versions->len - 1)->at);
}
