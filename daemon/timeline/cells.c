#include "timeline/cells.h"

enum { SETS_IN_A_BLOCK = 64 };

Cell cell_of(const History *history, const Item *item, guint group)
{
    return item ? (Cell){.class = item->classes[group], .item = item - history->items + 1} : (Cell){0};
}

Cell *cells_new(History *history, const Item *item)
{
    gsize width = history->rules->group_count;
    if (!history->cells_left) {
        g_ptr_array_add(history->blocks, g_new(Cell, width * SETS_IN_A_BLOCK + 1));
        history->cells_left = SETS_IN_A_BLOCK;
    }
    Cell *cells = (Cell *)history->blocks->pdata[history->blocks->len - 1] + --history->cells_left * width;
    for (guint group = 0; group < width; group++)
        cells[group] = cell_of(history, item, group);
    return cells;
}

static gboolean has_role(const History *history, guint group, guint roles)
{
    return (ROLE_BIT(history->rules->groups[group].role) & roles) != 0;
}

void cells_copy(const History *history, Cell *to, const Cell *from, guint roles)
{
    for (guint group = 0; group < history->rules->group_count; group++)
        if (has_role(history, group, roles))
            to[group] = from[group];
}

gboolean cells_agree(const History *history, const Cell *one, const Cell *other, guint roles)
{
    for (guint group = 0; group < history->rules->group_count; group++)
        if (has_role(history, group, roles)
            && one[group].class != other[group].class && one[group].class != CLASS_UNSAID
            && other[group].class != CLASS_UNSAID)
            return FALSE;
    return TRUE;
}

gboolean cells_show(const History *history, const Cell *cells, const Item *item, guint roles)
{
    for (guint group = 0; group < history->rules->group_count; group++)
        if (has_role(history, group, roles) && cells[group].class != item->classes[group])
            return FALSE;
    return TRUE;
}

gboolean items_agree(const History *history, const Item *one, const Item *other)
{
    for (guint group = 0; group < history->rules->group_count; group++)
        if (has_role(history, group, COMPARED_ROLES) && one->classes[group] != other->classes[group])
            return FALSE;
    return TRUE;
}

void mark_silences(const History *history, Event *event)
{
    const Item *item = event->item;
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        gboolean never_spoken = item->origin == ORIGIN_VERSION && !event->cells[group].class
            && (about->of_later_feed || (about->role == ROLE_FIXED && item->at > history->rules->taken_over));
        gboolean outlasts = event->said_delete && about->role != ROLE_TRACK && about->role != ROLE_CARRY;
        if (about->role > ROLE_CARRY)
            continue;
        if (never_spoken || outlasts || (item->origin != ORIGIN_VERSION && item->silent[group]))
            event->cells[group] = (Cell){.class = CLASS_UNSAID, .silent = TRUE};
        else if (event->said_delete)
            event->cells[group] = (Cell){0};
    }
}

Event *event_new(History *history, EventKind kind, const Item *item)
{
    Event event = {.item = item,
                   .cells = cells_new(history, item),
                   .at = item->at,
                   .tick = item->tick,
                   .fault = item->fault,
                   .kind = kind,
                   .is_delete = item->is_delete,
                   .said_delete = item->is_delete};
    if (history->rules->partial && kind != EVENT_IMPLIED)
        mark_silences(history, &event);
    g_array_append_val(history->all_events, event);
    return &g_array_index(history->all_events, Event, history->all_events->len - 1);
}

gboolean same_state(const History *history, const Event *one, const Event *other)
{
    gboolean one_lives = one && !one->is_delete, other_lives = other && !other->is_delete;
    if (!one_lives || !other_lives)
        return one_lives == other_lives;
    return cells_agree(history, one->cells, other->cells, ROLE_BIT(ROLE_TRACK));
}

void cells_bend(const History *history, Cell *to, const Cell *from, guint roles)
{
    for (guint group = 0; group < history->rules->group_count; group++)
        if (has_role(history, group, roles)
            && (to[group].class != from[group].class || !history->rules->partial))
            to[group] = from[group];
}

gboolean speaks_of(const History *history, const Event *event, guint group)
{
    return history->rules->groups[group].role <= ROLE_CARRY && !event->cells[group].silent;
}

void keep_undropped(GPtrArray *events)
{
    guint kept = 0;
    for (guint i = 0; i < events->len; i++)
        if (!((Event *)events->pdata[i])->dropped)
            events->pdata[kept++] = events->pdata[i];
    g_ptr_array_set_size(events, (gint)kept);
}

void reject_event(Event *event, Fault fault)
{
    event->fault = event->fault ? event->fault : fault;
    event->dropped = TRUE;
}

gboolean is_last_of_tick(const GPtrArray *events, guint position)
{
    Event **each = (Event **)events->pdata;
    return position + 1 == events->len || each[position + 1]->tick != each[position]->tick;
}
