#include "timeline/sequence.h"

#include "timeline/cells.h"

/* The last row that earlier runs loaded. Times never fall along a sequence, even one that started anew. */
static const Item *last_numbered(const History *history, guint count)
{
    const Item *last = NULL;
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_MEMORY && item->has_order && (!last || item->at >= last->at))
            last = item;
    return last;
}

static int by_time(gconstpointer a, gconstpointer b)
{
    Micros one = (*(Event *const *)a)->at, other = (*(Event *const *)b)->at;
    return (one > other) - (one < other);
}

void drop_stale_rows(History *history, guint count)
{
    const Item *last = last_numbered(history, count);
    Item earlier = {.at = MICROS_MIN}; /* how far a numbering went that was started anew */
    gboolean renumbered = FALSE;
    for (const Item *item = history->items; last && item < history->items + count; item++)
        if (item->origin == ORIGIN_MEMORY && item->rank > last->rank)
            earlier = (Item){.at = MAX(earlier.at, item->at), .rank = item->rank};
    for (guint i = 0; last && i < history->staged->len; i++) {
        Event *event = history->staged->pdata[i];
        guint32 rank = event->item->rank;
        if (event->fault || (rank > last->rank && (rank > earlier.rank || event->at > earlier.at)))
            continue;
        gboolean is_newer = history->rules->feed == FEED_DATED && event->at > last->at;
        event->dropped = !is_newer;
        history->outcome.stale += !is_newer;
        renumbered |= is_newer && history->rules->renumbers;
        if (is_newer && !history->rules->renumbers)
            reject_event(event, FAULT_RENUMBERED);
    }
    /* Only their times can put the rows of two numberings in order. */
    if (renumbered)
        g_ptr_array_sort(history->staged, by_time);
}

void keep_sequence(const History *history)
{
    for (guint i = 0;
         history->rules->sequenced && history->from_tick == MICROS_MAX && i < history->all_events->len; i++) {
        Event *event = &g_array_index(history->all_events, Event, i);
        event->dropped &= event->kind != EVENT_REMEMBERED;
    }
}
