#include "timeline/partial.h"

#include "timeline/cells.h"

static Event *event_at(const History *history, guint i)
{
    return history->events->pdata[i];
}

void note_unspoken(History *history, const Version *newest)
{
    history->unspoken = cells_new(history, NULL);
    for (guint group = 0; newest && group < history->rules->group_count; group++) {
        gboolean is_spoken = !(ROLE_BIT(history->rules->groups[group].role) & OVERWRITTEN_ROLES);
        for (guint i = history->known->len; !is_spoken && i-- > 0;)
            is_spoken = speaks_of(history, history->known->pdata[i], group);
        if (!is_spoken)
            history->unspoken[group] = newest->cells[group];
    }
}

Standing standing_new(History *history)
{
    Standing now = {.cells = cells_new(history, NULL)};
    cells_copy(history, now.cells, history->unspoken, ~0U);
    return now;
}

static void standing_copy(const History *history, Standing *to, const Standing *from)
{
    Cell *cells = to->cells;
    cells_copy(history, cells, from->cells, ~0U);
    *to = *from;
    to->cells = cells;
}

static void note_feed(Standing *now, guint feed, gboolean is_delete)
{
    now->deletes += is_delete - now->deleted[feed];
    now->deleted[feed] = is_delete;
}

void complete_event(const History *history, Standing *now, Event *event)
{
    for (guint group = 0; group < history->rules->group_count; group++) {
        guint silent = event->cells[group].silent;
        event->cells[group] = now->cells[group] = silent ? now->cells[group] : event->cells[group];
        event->cells[group].silent = silent;
    }
    guint feed = event->kind == EVENT_IMPLIED || event->overruled ? 0 : event->item->part;
    gboolean is_delete = event->overruled ? event->is_delete : event->said_delete;
    for (guint other = 0; !is_delete && other <= (feed ? 0 : history->rules->part_count); other++)
        note_feed(now, other, FALSE);
    note_feed(now, feed, is_delete);
    event->is_delete = now->deletes > 0;
}

void complete_events(History *history)
{
    Standing now = standing_new(history);
    keep_undropped(history->events);
    history->from_tick = MICROS_MAX;
    for (guint i = 0; i < history->events->len; i++) {
        complete_event(history, &now, event_at(history, i));
        if (event_at(history, i)->kind == EVENT_STAGED)
            history->from_tick = MIN(history->from_tick, event_at(history, i)->tick);
    }
}

gboolean only_echoes(const History *history, const Version *version, const Event *event)
{
    const Rules *rules = history->rules;
    if (!rules->partial || rules->feed == FEED_DATED || event->is_delete || version->item->is_delete)
        return FALSE;
    for (guint group = 0; group < rules->group_count; group++) {
        guint held = version->cells[group].class;
        if (speaks_of(history, event, group)
            && (rules->groups[group].role == ROLE_FIXED ? !held : held != event->cells[group].class))
            return FALSE;
    }
    return TRUE;
}

/* Tracked and carried groups need a value in each version. The others get theirs from any row of the key. */
static Fault fault_of_state(const History *history, const Cell *cells, const Cell *anywhere)
{
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        gboolean reaches_all = about->role == ROLE_OVERWRITE || about->role == ROLE_FIXED;
        if (about->if_empty && !(reaches_all ? anywhere : cells)[group].class)
            return about->if_empty;
    }
    return FAULT_NONE;
}

static const Cell *values_anywhere(History *history)
{
    Cell *cells = standing_new(history).cells;
    for (guint i = 0; i < history->events->len; i++)
        for (guint group = 0; group < history->rules->group_count; group++)
            if (speaks_of(history, event_at(history, i), group) && event_at(history, i)->cells[group].class)
                cells[group] = event_at(history, i)->cells[group];
    return cells;
}

static gboolean reject_rows_between(const History *history, guint from, guint to, Fault fault)
{
    gboolean any = FALSE;
    for (guint i = from; i <= to; i++)
        if (event_at(history, i)->kind == EVENT_STAGED) {
            reject_event(event_at(history, i), fault);
            any = TRUE;
        }
    return any;
}

/* Returns whether it rejected any. A bad row says nothing, so the next tick starts from the one before it. */
static gboolean reject_in_one_pass(History *history)
{
    const Cell *anywhere = values_anywhere(history);
    Standing now = standing_new(history), before = standing_new(history);
    Event *last_delete = NULL;
    gboolean any = FALSE;
    for (guint i = 0, first = 0; i < history->events->len; i++) {
        Event *event = event_at(history, i);
        complete_event(history, &now, event);
        last_delete = event->kind == EVENT_STAGED && event->said_delete ? event : last_delete;
        if (!is_last_of_tick(history->events, i))
            continue;
        Fault fault = event->is_delete ? FAULT_NONE : fault_of_state(history, now.cells, anywhere);
        if (fault && reject_rows_between(history, first, i, fault)) {
            any = TRUE;
            standing_copy(history, &now, &before);
            for (guint known = first; known <= i; known++)
                if (!event_at(history, known)->dropped)
                    complete_event(history, &now, event_at(history, known));
        } else if (fault && last_delete && !last_delete->dropped) {
            reject_event(last_delete, fault);
            return TRUE;
        }
        standing_copy(history, &before, &now);
        first = i + 1;
    }
    return any;
}

void reject_incomplete_rows(History *history)
{
    gboolean any_required = FALSE;
    for (guint group = 0; group < history->rules->group_count; group++)
        any_required |= history->rules->groups[group].if_empty != FAULT_NONE;
    while (any_required && reject_in_one_pass(history))
        keep_undropped(history->events);
}
