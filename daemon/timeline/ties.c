#include "timeline/ties.h"

#include "timeline/cells.h"

#include <string.h>

gboolean same_row(const History *history, const Event *one, const Event *other)
{
    if (one->is_delete || other->is_delete)
        return one->is_delete == other->is_delete;
    return items_agree(history, one->item, other->item);
}

gboolean is_news(const History *history, const Event *event)
{
    return !event->dropped && !(event->replaces && same_row(history, event->replaces, event));
}

int compare_with_known(const Event *known, const Event *staged)
{
    if (known->at != staged->at)
        return known->at < staged->at ? -1 : 1;
    if (known->kind == EVENT_IMPLIED || known->item->rank == staged->item->rank)
        return 0;
    return known->item->rank < staged->item->rank ? -1 : 1;
}

static gboolean is_compared(const History *history, guint group)
{
    return (ROLE_BIT(history->rules->groups[group].role) & COMPARED_ROLES) != 0;
}

/* They count once if they are the same, and are all bad if they are not. */
static void settle_whole(const History *history, Event **rows, guint count)
{
    gboolean same = TRUE;
    for (guint i = 1; i < count; i++)
        same = same && rows[i]->fault == rows[0]->fault && same_row(history, rows[0], rows[i]);
    for (guint i = 0; i < count; i++) {
        if (!same || rows[i]->fault)
            reject_event(rows[i], FAULT_CONFLICT);
        else
            rows[i]->dropped = i + 1 < count;
    }
}

static void reject_speakers_at_odds(const History *history, Event **rows, guint count, guint group)
{
    const Event *first = NULL;
    gboolean same = TRUE;
    for (guint i = 0; i < count; i++) {
        if (!speaks_of(history, rows[i], group))
            continue;
        first = first ? first : rows[i];
        same &= rows[i]->cells[group].class == first->cells[group].class;
    }
    for (guint i = 0; !same && i < count; i++)
        if (speaks_of(history, rows[i], group))
            reject_event(rows[i], FAULT_CONFLICT);
}

/* Whether the row speaks of a group that is not among `spoken` yet. It then is. */
static gboolean adds_to(const History *history, const Event *event, gboolean *spoken)
{
    gboolean adds = FALSE;
    for (guint group = 0; group < history->rules->group_count; group++) {
        adds |= speaks_of(history, event, group) && !spoken[group];
        spoken[group] |= speaks_of(history, event, group);
    }
    return adds;
}

/* They conflict only in what both speak of. One that those after it cover counts with them. */
static void settle_partial(const History *history, Event **rows, guint count)
{
    g_autofree gboolean *spoken = g_new0(gboolean, history->rules->group_count);
    gboolean mixed = FALSE, is_last = TRUE;
    for (guint i = 0; i < count; i++)
        mixed |= rows[i]->is_delete != rows[0]->is_delete;
    for (guint group = 0; group < history->rules->group_count; group++)
        if (is_compared(history, group))
            reject_speakers_at_odds(history, rows, count, group);
    for (guint i = count; i-- > 0;) {
        if (mixed || rows[i]->fault) {
            reject_event(rows[i], FAULT_CONFLICT);
            continue;
        }
        rows[i]->dropped = !adds_to(history, rows[i], spoken) && !is_last;
        is_last = FALSE;
    }
}

/* A row that was set aside loses to a good one of its order from the source, which is its correction. */
static void drop_corrected(const History *history, GPtrArray *rows)
{
    const Event *fresh = NULL;
    for (guint i = 0; i < rows->len; i++)
        fresh = ((Event *)rows->pdata[i])->item->retried ? fresh : rows->pdata[i];
    for (guint i = 0; fresh && i < rows->len; i++) {
        Event *row = rows->pdata[i];
        gboolean fits = history->rules->partial && !row->fault && row->is_delete == fresh->is_delete
            && cells_agree(history, row->cells, fresh->cells, COMPARED_ROLES);
        if (row->item->retried && !fits) {
            row->fault = FAULT_NONE;
            row->dropped = TRUE;
        }
    }
    keep_undropped(rows);
}

void settle_ties(const History *history)
{
    g_autoptr(GPtrArray) tied = g_ptr_array_new();
    Event **staged = (Event **)history->staged->pdata;
    for (guint i = 0; i < history->staged->len; i++) {
        if (!staged[i]->dropped)
            g_ptr_array_add(tied, staged[i]);
        if (i + 1 < history->staged->len && staged[i + 1]->item->rank == staged[i]->item->rank)
            continue;
        drop_corrected(history, tied);
        (history->rules->partial && tied->len > 1 ? settle_partial
                                                  : settle_whole)(history, (Event **)tied->pdata, tied->len);
        g_ptr_array_set_size(tied, 0);
    }
}

Overlay overlay_on_known(const History *history, guint end, const Event *event)
{
    Event **known = (Event **)history->known->pdata;
    guint start = end;
    while (start && !compare_with_known(known[start - 1], event))
        start--;
    if (start == end)
        return OVERLAY_ADDS;
    if (known[end - 1]->said_delete != event->said_delete)
        return OVERLAY_CONTESTS;
    gboolean adds = known[end - 1]->kind == EVENT_IMPLIED;
    for (guint group = 0; group < history->rules->group_count; group++) {
        guint top = end;
        if (!speaks_of(history, event, group))
            continue;
        while (top > start && !speaks_of(history, known[top - 1], group))
            top--;
        if (top > start && is_compared(history, group)
            && known[top - 1]->cells[group].class != event->cells[group].class)
            return OVERLAY_CONTESTS;
        adds |= top == start;
    }
    return adds ? OVERLAY_ADDS : OVERLAY_REPEATS;
}

void forget_covered_rows(const History *history)
{
    g_autofree gboolean *spoken = g_new0(gboolean, history->rules->group_count + 1);
    const Event *top = NULL;
    for (guint i = history->events->len; i-- > 0;) {
        Event *event = history->events->pdata[i];
        if (!top || compare_with_known(event, top)) {
            top = event;
            memset(spoken, 0, history->rules->group_count * sizeof *spoken);
        }
        gboolean is_moot =
            event->said_delete != top->said_delete || (!adds_to(history, event, spoken) && event != top);
        event->dropped |= is_moot && event->kind == EVENT_REMEMBERED && top->kind == EVENT_STAGED;
    }
}
