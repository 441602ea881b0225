#include "timeline/cells.h"

enum { SETS_IN_A_BLOCK = 64 };

Cell cell_of(const History *history, const Item *item, guint group)
{
    return item ? (Cell){item->classes[group], item - history->items + 1, FALSE} : (Cell){0};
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
        if (has_role(history, group, roles) && one[group].class != other[group].class)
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

Event *event_new(History *history, EventKind kind, const Item *item)
{
    Event event = {.item = item,
                   .cells = cells_new(history, item),
                   .at = item->at,
                   .tick = item->tick,
                   .fault = item->fault,
                   .kind = kind,
                   .is_delete = item->is_delete};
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
