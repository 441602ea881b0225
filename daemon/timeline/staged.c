#include "timeline/staged.h"

#include "timeline/cells.h"
#include "timeline/known.h"

static Event *staged_at(const History *history, guint i)
{
    return history->staged->pdata[i];
}

static Event *known_at(const History *history, guint i)
{
    return history->known->pdata[i];
}

static void reject(Event *event, Fault fault)
{
    event->fault = event->fault ? event->fault : fault;
    event->dropped = TRUE;
}

static gboolean same_row(const History *history, const Event *one, const Event *other)
{
    if (one->is_delete || other->is_delete)
        return one->is_delete == other->is_delete;
    return items_agree(history, one->item, other->item);
}

/* Rows equal in order count once if they are the same, and are all bad if they are not. */
static void settle_tie(const History *history, guint from, guint to)
{
    const Event *first = staged_at(history, from);
    gboolean same = TRUE;
    for (guint i = from + 1; i < to; i++)
        same = same && staged_at(history, i)->fault == first->fault
            && same_row(history, first, staged_at(history, i));
    for (guint i = from; i < to; i++) {
        Event *event = staged_at(history, i);
        if (!same || event->fault)
            reject(event, FAULT_CONFLICT);
        else
            event->dropped = i + 1 < to;
    }
}

void gather_staged_events(History *history, guint count)
{
    for (const Item *item = history->items; item < history->items + count; item++)
        if (item->origin == ORIGIN_STAGED || item->origin == ORIGIN_MISSING)
            g_ptr_array_add(history->staged, event_new(history, EVENT_STAGED, item));
    guint length = history->staged->len;
    for (guint from = 0, to = 0; from < length; from = to) {
        while (to < length && staged_at(history, to)->item->rank == staged_at(history, from)->item->rank)
            to++;
        settle_tie(history, from, to);
    }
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
        gboolean blank = about->fills && !version->item->classes[group];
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
        if (first->dropped || first->is_delete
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
    if (!current || current->end != MICROS_MAX || current->item->is_delete)
        return;
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        if (about->fills
            && !current->cells[group].class && MIN(current->at, current->item->at) <= about->fill_until)
            fill_group(history, current, group);
    }
}

/* Negative if the known event comes first, 0 for a tie. An implied one has a time, but no order within it. */
static int compare_with_known(const Event *known, const Event *staged)
{
    if (known->at != staged->at)
        return known->at < staged->at ? -1 : 1;
    if (known->kind == EVENT_IMPLIED || known->item->rank == staged->item->rank)
        return 0;
    return known->item->rank < staged->item->rank ? -1 : 1;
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
        reject(event, is_shared ? FAULT_SHARED : too_old ? FAULT_FINAL : FAULT_TOO_LATE);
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
        event->dropped = same && tied->kind == EVENT_REMEMBERED;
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

/* These rows say what is true now, so they come after everything known. */
static void append_at_present(History *history)
{
    const Rules *rules = history->rules;
    g_ptr_array_extend(history->events, history->known, NULL, NULL);
    Micros reached = history->known->len ? known_at(history, history->known->len - 1)->tick : MICROS_MIN;
    if (history->versions->len)
        reached = MAX(reached, VERSION_AT(history, history->versions->len - 1)->start);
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
    (history->rules->feed == FEED_DATED ? merge_by_time : append_at_present)(history);
}
