#include "timeline/staged.h"

#include "timeline/cells.h"
#include "timeline/known.h"
#include "timeline/partial.h"
#include "timeline/sequence.h"
#include "timeline/ties.h"

static Event *staged_at(const History *history, guint i)
{
    return history->staged->pdata[i];
}

static Event *known_at(const History *history, guint i)
{
    return history->known->pdata[i];
}

void gather_staged_events(History *history, guint count)
{
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_STAGED || item->origin == ORIGIN_MISSING)
            g_ptr_array_add(history->staged, event_new(history, EVENT_STAGED, item));
    guint length = history->staged->len;
    if (history->rules->sequenced)
        drop_stale_rows(history, count);
    settle_ties(history);
    for (guint i = 0; history->rules->feed == FEED_SNAPSHOT && i + 1 < length; i++)
        staged_at(history, i)->dropped = TRUE;
}

/* The key's last version that scdd took over. */
static const Version *last_final_version(const History *history)
{
    for (guint i = history->versions->len; !history->rules->plain && i-- > 0;)
        if (VERSION_AT(history, i)->at <= history->rules->taken_over)
            return VERSION_AT(history, i);
    return NULL;
}

static gboolean agrees_but_for_blanks(const History *history, const Version *version, const Event *event)
{
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        gboolean blank = (about->fills && !version->item->classes[group]) || event->cells[group].silent;
        if (about->role == ROLE_TRACK && !blank && version->cells[group].class != event->cells[group].class)
            return FALSE;
    }
    return TRUE;
}

static void fill_group(History *history, Version *current, guint group)
{
    gboolean any_time = history->rules->feed != FEED_DATED || current == last_final_version(history);
    for (guint i = 0; i < history->staged->len; i++) {
        Event *first = staged_at(history, i);
        if (first->dropped || first->is_delete || first->cells[group].silent
            || !first->cells[group].class || (!any_time && first->tick < current->start))
            continue;
        if (!agrees_but_for_blanks(history, current, first))
            return;
        current->cells[group] = first->cells[group];
        first->fills = history->filled = TRUE;
        while (i-- > 0)
            if (staged_at(history, i)->tick >= current->start)
                staged_at(history, i)->cells[group] = first->cells[group];
        return;
    }
}

void fill_added_columns(History *history)
{
    Version *current = version_newest(history);
    if (history->rules->backfills || !current || current->end != MICROS_MAX || current->item->is_delete)
        return;
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        if (about->fills
            && !current->cells[group].class && MIN(current->at, current->item->at) <= about->fill_until)
            fill_group(history, current, group);
    }
}

static gboolean is_past_window(const History *history, const Event *event)
{
    GTimeSpan window = history->rules->late_window;
    return window >= 0 && history->newest != MICROS_MIN && event->at < history->newest - window;
}

/* The later row may be one that classify dropped because it is remembered; `next_known` finds that. */
static gboolean is_replaced_in_its_tick(const History *history, guint position, guint next_known)
{
    const Event *event = staged_at(history, position);
    for (guint i = position + 1; i < history->staged->len && staged_at(history, i)->tick == event->tick; i++)
        if (!staged_at(history, i)->dropped)
            return TRUE;
    for (guint i = next_known; i < history->known->len && known_at(history, i)->tick == event->tick; i++)
        if (!is_past_window(history, known_at(history, i)))
            return TRUE;
    return FALSE;
}

/* A row past a limit on late rows changes nothing, or is bad. */
static void apply_limits(const History *history, const Version *final, guint position, guint next_known)
{
    Event *event = staged_at(history, position);
    gboolean too_old = final && event->at < final->at;
    gboolean is_shared = history->rules->shares_target && !history->rules->plain && history->known->len
        && event->tick < known_at(history, history->known->len - 1)->tick;
    if (!too_old && !is_shared && !is_past_window(history, event))
        return;
    event->dropped = TRUE;
    if (history->rules->plain || version_agrees(history, version_covering(history, event->tick), event))
        return;
    if (too_old ? !version_agrees(history, final, event)
                : !is_replaced_in_its_tick(history, position, next_known))
        reject_event(event, is_shared ? FAULT_SHARED : too_old ? FAULT_FINAL : FAULT_TOO_LATE);
}

static void merge_by_time(History *history)
{
    const Version *final = last_final_version(history);
    guint next = 0;
    for (guint i = 0; i < history->staged->len; i++) {
        Event *event = staged_at(history, i);
        if (event->dropped)
            continue;
        while (next < history->known->len && compare_with_known(known_at(history, next), event) < 0)
            g_ptr_array_add(history->events, known_at(history, next++));
        Event *tied = next < history->known->len && !compare_with_known(known_at(history, next), event)
            ? known_at(history, next)
            : NULL;
        gboolean same = tied && same_row(history, tied, event);
        event->dropped = tied && ((same && tied->kind == EVENT_REMEMBERED) || event->item->retried);
        if (!event->dropped)
            apply_limits(history, final, i, next);
        history->outcome.contests_known |= tied ? !same : event->dropped;
        if (event->dropped)
            continue;
        if (tied) {
            tied->dropped = TRUE;
            event->replaces = tied;
            next++;
        }
        history->from_tick = MIN(history->from_tick, event->tick);
        g_ptr_array_add(history->events, event);
    }
    while (next < history->known->len)
        g_ptr_array_add(history->events, known_at(history, next++));
}

/* A partial row does not replace the known rows of its order, but lies over them. */
static void lay_over_by_time(History *history)
{
    const Version *final = last_final_version(history);
    guint next = 0;
    for (guint i = 0; i < history->staged->len; i++) {
        Event *event = staged_at(history, i);
        if (event->dropped)
            continue;
        while (next < history->known->len && compare_with_known(known_at(history, next), event) <= 0)
            g_ptr_array_add(history->events, known_at(history, next++));
        Overlay overlay = overlay_on_known(history, next, event);
        event->dropped = overlay == OVERLAY_REPEATS || (overlay == OVERLAY_CONTESTS && event->item->retried);
        if (!event->dropped)
            apply_limits(history, final, i, next);
        history->outcome.contests_known |=
            overlay == OVERLAY_CONTESTS || (overlay == OVERLAY_ADDS && event->dropped);
        if (!event->dropped)
            g_ptr_array_add(history->events, event);
    }
    while (next < history->known->len)
        g_ptr_array_add(history->events, known_at(history, next++));
}

/* How far the key's history goes. */
static Micros tick_reached(const History *history)
{
    Micros reached = history->known->len ? known_at(history, history->known->len - 1)->tick : MICROS_MIN;
    return history->versions->len ? MAX(reached, VERSION_AT(history, history->versions->len - 1)->start)
                                  : reached;
}

/* A row that is dated before the one before it takes that one's time. */
static void append_in_sequence(History *history)
{
    Micros at = history->newest, tick = tick_reached(history);
    gboolean numbered = FALSE;
    for (guint i = 0; i < history->known->len; i++)
        numbered |= known_at(history, i)->item->has_order;
    g_ptr_array_extend(history->events, history->known, NULL, NULL);
    for (guint i = 0; i < history->staged->len; i++) {
        Event *event = staged_at(history, i);
        /* History from before the sequence can tell only by its times what it has seen. */
        if (!numbered && event->at < history->newest && !history->rules->plain)
            event->dropped |= version_agrees(history, version_covering(history, event->tick), event);
        if (!event->dropped)
            apply_limits(history, numbered ? NULL : last_final_version(history), i, history->known->len);
        if (event->dropped)
            continue;
        event->at = at = MAX(at, event->at);
        event->tick = tick = MAX(tick, event->tick);
        history->from_tick = MIN(history->from_tick, tick);
        g_ptr_array_add(history->events, event);
        numbered = TRUE;
    }
}

/* A snapshot of an older date goes in before the next that was loaded. A plain table shows only the newest.
 */
static void insert_snapshot(History *history)
{
    const Rules *rules = history->rules;
    Event *row = history->staged->len ? staged_at(history, history->staged->len - 1) : NULL;
    guint next = 0;
    if (!row || row->dropped || rules->plain || rules->until <= rules->run_tick)
        return;
    while (known_at(history, next)->tick <= rules->run_tick)
        g_ptr_array_add(history->events, known_at(history, next++));
    if (known_at(history, next)->tick < rules->until)
        history->outcome = (Outcome){.refusal = REFUSAL_BACKWARDS, .time = known_at(history, next)->at};
    g_ptr_array_add(history->events, row);
    while (next < history->known->len)
        g_ptr_array_add(history->events, known_at(history, next++));
    history->from_tick = row->tick;
}

/* These rows say what is true now, so they come after everything known. */
static void append_at_present(History *history)
{
    const Rules *rules = history->rules;
    g_ptr_array_extend(history->events, history->known, NULL, NULL);
    Micros reached = tick_reached(history);
    const Event *last = NULL;
    gboolean backwards = FALSE;
    for (guint i = 0; i < history->staged->len; i++) {
        Event *event = staged_at(history, i);
        if (event->dropped)
            continue;
        if (event->tick <= reached) {
            backwards = rules->run_tick < reached;
            event->at = MAX(rules->run_at, history->newest);
            event->tick = MAX(rules->run_tick, reached);
        }
        history->from_tick = event->tick;
        g_ptr_array_add(history->events, event);
        last = event;
    }
    if (backwards && !rules->plain && !version_agrees(history, version_covering(history, reached), last))
        history->outcome = (Outcome){.refusal = REFUSAL_BACKWARDS, .time = history->newest};
}

void place_staged_events(History *history)
{
    const Rules *rules = history->rules;
    if (rules->backfills)
        insert_snapshot(history);
    else if (rules->feed != FEED_DATED)
        append_at_present(history);
    else if (rules->sequenced)
        append_in_sequence(history);
    else
        (rules->partial ? lay_over_by_time : merge_by_time)(history);
    if (!rules->partial)
        return;
    reject_incomplete_rows(history);
    if (rules->feed == FEED_DATED)
        forget_covered_rows(history);
    complete_events(history);
}
