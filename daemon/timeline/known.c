#include "timeline/known.h"

#include "timeline/cells.h"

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

void gather_versions(History *history, guint count)
{
    const Item *anchor = find_anchor(history, count);
    for (const Item *item = history->items; item < history->items + count; item++) {
        if (item->origin != ORIGIN_VERSION)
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

static void imply(History *history, const Version *version, Micros at, Micros tick, gboolean is_delete)
{
    Event *event = event_new(history, EVENT_IMPLIED, version->item);
    event->cells = version->cells;
    event->at = at;
    event->tick = tick;
    event->is_delete = is_delete;
    g_ptr_array_add(history->known, event);
}

static int by_time(gconstpointer a, gconstpointer b)
{
    const Event *one = *(Event *const *)a, *other = *(Event *const *)b;
    return one->tick != other->tick ? ORDER(one->tick, other->tick) : ORDER(one->at, other->at);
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

static void keep_undropped(GPtrArray *events)
{
    guint kept = 0;
    for (guint i = 0; i < events->len; i++)
        if (!((Event *)events->pdata[i])->dropped)
            events->pdata[kept++] = events->pdata[i];
    g_ptr_array_set_size(events, (gint)kept);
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
    guint remembered = history->known->len, next = 0;
    for (guint i = 0; i < history->spans->len; i++) {
        const Version *version = history->spans->pdata[i];
        const Version *after = i + 1 < history->spans->len ? history->spans->pdata[i + 1] : NULL;
        if (!remembers_tick(history, remembered, &next, version->start))
            imply(history, version, version->at, version->start, version->item->is_delete);
        gboolean gap_follows = version->end < (after ? after->start : MICROS_MAX);
        if (gap_follows && !remembers_tick(history, remembered, &next, version->end))
            imply(history, version, version->end, version->end, TRUE);
    }
}

void gather_known_events(History *history, guint count)
{
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_MEMORY)
            g_ptr_array_add(history->known, event_new(history, EVENT_REMEMBERED, item));
    g_ptr_array_sort(history->known, by_time);
    (history->rules->plain ? bend_to_row : bend_to_versions)(history);
    keep_undropped(history->known);
    if (!history->rules->plain || !history->known->len)
        imply_from_versions(history);
    g_ptr_array_sort(history->known, by_time);

    const Version *newest = version_newest(history);
    for (guint i = history->known->len; newest && i-- > 0;) {
        Event *event = history->known->pdata[i];
        if (!event->is_delete) {
            cells_copy(history, event->cells, newest->cells, ROLE_BIT(ROLE_OVERWRITE));
            break;
        }
    }
    if (history->known->len)
        history->newest = ((Event *)history->known->pdata[history->known->len - 1])->at;
    if (newest)
        history->newest = MAX(history->newest, VERSION_AT(history, history->versions->len - 1)->at);
}
