#include "timeline/values.h"

#include "timeline/cells.h"
#include "timeline/known.h"
#include "timeline/partial.h"
#include "timeline/ties.h"
#include "timeline/versions.h"

static Event *event_at(const History *history, guint i)
{
    return history->events->pdata[i];
}

static Cell followed(Cell cell)
{
    cell.followed = TRUE;
    return cell;
}

static gboolean rows_are_dated(const History *history)
{
    return history->rules->feed == FEED_DATED || history->rules->feed == FEED_INTERVALS;
}

static gboolean is_rewritten(const History *history, const Wanted *wanted)
{
    return !wanted->was || version_is_empty(wanted->was)
        || !version_agrees(history, wanted->was, wanted->opener);
}

static const Cell *first_loaded(const History *history)
{
    if (history->versions->len)
        return VERSION_AT(history, 0)->cells;
    /* A row that another replaces in its tick is never loaded. */
    const Event *first = NULL;
    for (guint i = 0; i < history->events->len; i++) {
        first = event_at(history, i)->is_delete ? first : event_at(history, i);
        if (first == event_at(history, i) && ends_its_tick(history, i))
            break;
    }
    return (first ? first : event_at(history, 0))->cells;
}

/* The last row within the version. `next` walks along the events. */
static const Event *last_row_within(const History *history, const Wanted *wanted, guint *next)
{
    const Event *last = NULL;
    for (; *next < history->events->len && event_at(history, *next)->tick < wanted->end; ++*next)
        if (!event_at(history, *next)->is_delete && event_at(history, *next)->tick >= wanted->start)
            last = event_at(history, *next);
    return last;
}

static void want_own_values(History *history, Wanted *wanted, const Wanted *before, const Event *last_row)
{
    gboolean rewritten = is_rewritten(history, wanted);
    /* A partial row's carried values come from rows before it, of which one may be new. */
    if (rewritten || (history->rules->partial && wanted->opener->kind != EVENT_IMPLIED))
        cells_copy(history, wanted->cells, wanted->opener->cells,
                   ROLE_BIT(ROLE_TRACK) | ROLE_BIT(ROLE_CARRY));
    if (!wanted->was)
        cells_copy(history, wanted->cells, before ? before->cells : first_loaded(history),
                   ROLE_BIT(ROLE_FIXED));
    if (last_row && (rewritten || (last_row->kind == EVENT_STAGED && wanted->was == version_newest(history))))
        cells_copy(history, wanted->cells, last_row->cells, ROLE_BIT(ROLE_OVERWRITE_CURRENT));
}

/* Along the live versions, each holds what its followed column held before that last changed. */
static void want_previous_of_tracked(const History *history, guint group)
{
    guint source = history->rules->groups[group].follows;
    Cell previous = history->spans->len ? ((Version *)history->spans->pdata[0])->cells[group] : (Cell){0};
    const Wanted *before = NULL;
    for (guint i = 0; i < history->wanted->len; i++) {
        Wanted *wanted = WANTED_AT(history, i);
        if (wanted_is_empty(wanted) || (wanted->tombstone && !before))
            continue;
        if (before && before->cells[source].class != wanted->cells[source].class)
            previous = followed(before->cells[source]);
        if (!wanted_is_settled(history, wanted))
            wanted->cells[group] = previous;
        before = wanted;
    }
}

/* The newest row whose value differs from the last one's, or NULL. Of a tick, only the last row held. */
static const Event *row_before_last_change(const GPtrArray *events, guint group)
{
    const Event *later = NULL;
    for (guint i = events->len; i-- > 0;) {
        const Event *event = events->pdata[i];
        if (event->said_delete || (later && event->tick >= later->tick))
            continue;
        if (later && event->cells[group].class != later->cells[group].class)
            return event;
        later = event;
    }
    return NULL;
}

static Cell previous_of_overwritten(const History *history, guint group, const Event *last_row)
{
    guint source = history->rules->groups[group].follows;
    const Version *newest = version_newest(history);
    if (!rows_are_dated(history)) {
        /* The row follows whatever the dimension holds, even in the tick of the last run. */
        if (newest && newest->cells[source].class != last_row->cells[source].class)
            return followed(newest->cells[source]);
        return newest ? newest->cells[group] : (Cell){0};
    }
    const Event *before = row_before_last_change(history->events, source);
    if (before)
        return followed(before->cells[source]);
    /* The dimension's value stays if it is from before the known rows, not from one that no longer counts. */
    gboolean stays = newest && newest->cells[group].class != last_row->cells[source].class
        && !row_before_last_change(history->known, source);
    return stays ? newest->cells[group] : (Cell){0};
}

/* A tombstone repeats the version before it, so both are the newest. */
static void write_to_newest(const History *history, guint group, Cell cell)
{
    for (guint i = history->wanted->len; i-- > 0;) {
        Wanted *wanted = WANTED_AT(history, i);
        if (wanted_is_empty(wanted))
            continue;
        wanted->cells[group] = cell;
        if (!wanted->tombstone)
            return;
    }
}

static void overwrite_group(const History *history, guint group, const Event *last_row)
{
    const Group *about = &history->rules->groups[group];
    Role reach = about->role == ROLE_PREVIOUS ? history->rules->groups[about->follows].role : about->role;
    if (reach != ROLE_OVERWRITE && reach != ROLE_OVERWRITE_CURRENT && reach != ROLE_LATEST)
        return;
    Cell cell = about->role == ROLE_PREVIOUS ? previous_of_overwritten(history, group, last_row)
        : about->role == ROLE_LATEST         ? followed(last_row->cells[about->follows])
                                             : last_row->cells[group];
    if (reach == ROLE_OVERWRITE_CURRENT)
        write_to_newest(history, group, cell);
    for (guint i = 0; reach != ROLE_OVERWRITE_CURRENT && i < history->wanted->len; i++)
        WANTED_AT(history, i)->cells[group] = cell;
}

static void want_values_in_order(History *history)
{
    const Wanted *before = NULL;
    for (guint i = 0, next = 0; i < history->wanted->len; i++) {
        Wanted *wanted = WANTED_AT(history, i);
        wanted->cells = cells_new(history, NULL);
        const Cell *start = wanted->was ? wanted->was->cells : wanted->opener->cells;
        cells_copy(history, wanted->cells, start, ~0U);
        wanted->inherits = wanted->was || (before && before->inherits);
        if (wanted_is_empty(wanted))
            continue;
        if (!wanted->was && wanted->inherits)
            cells_copy(history, wanted->cells, before->cells, ROLE_BIT(ROLE_INHERIT));
        if (history->rules->plain && !wanted->was)
            cells_copy(history, wanted->cells, first_loaded(history), ROLE_BIT(ROLE_FIXED));
        if (!history->rules->plain && !wanted_is_settled(history, wanted)) {
            if (!wanted->tombstone)
                want_own_values(history, wanted, before, last_row_within(history, wanted, &next));
            else if (before)
                cells_copy(history, wanted->cells, before->cells, ~ROLE_BIT(ROLE_INHERIT));
        }
        before = wanted;
    }
}

/* Among partial rows, a fixed column waits for the first that speaks of it. */
static void want_first_spoken(const History *history, guint group)
{
    const Event *first = NULL;
    for (guint i = 0; history->versions->len && i < history->known->len; i++)
        if (speaks_of(history, history->known->pdata[i], group))
            return;
    for (guint i = 0; i < history->events->len; i++) {
        first = speaks_of(history, event_at(history, i), group) ? event_at(history, i) : first;
        if (first && ends_its_tick(history, i))
            break;
    }
    for (guint i = 0; first && i < history->wanted->len; i++)
        WANTED_AT(history, i)->cells[group] = first->cells[group];
}

/* A row of one feed still overwrites while another's delete keeps the key from being live. */
static const Event *last_row_of(const History *history, gboolean while_live)
{
    for (guint i = history->events->len; i-- > 0;) {
        const Event *event = event_at(history, i);
        if (while_live ? event->is_delete : event->said_delete)
            continue;
        /* Rows without dates are not remembered, so the versions know the last one better than their events
         * do. */
        return event->kind == EVENT_STAGED || rows_are_dated(history) || history->rules->backfills ? event
                                                                                                   : NULL;
    }
    return NULL;
}

static const Event *only_news(const History *history)
{
    const Event *found = NULL;
    for (guint i = 0; i < history->staged->len; i++) {
        const Event *event = history->staged->pdata[i];
        if (!is_news(history, event))
            continue;
        if (found)
            return NULL;
        found = event;
    }
    return found;
}

static gboolean ends_newest(const History *history, const Version *newest, const Event *event)
{
    for (guint i = 0; i < history->known->len; i++)
        if (((const Event *)history->known->pdata[i])->tick >= event->tick)
            return FALSE;
    return event->tick > newest->start;
}

static gboolean repeats_newest(const History *history, const Version *newest, const Event *event)
{
    return (!history->rules->partial || only_echoes(history, newest, event)) && !history->filled
        && !event->replaces && event == event_at(history, history->events->len - 1)
        && newest->end == MICROS_MAX && !newest->item->is_delete
        && cells_agree(history, newest->cells, event->cells, COMPARED_ROLES);
}

/* Then there is no reason to mend the values that were taken over, and the join would not. */
static gboolean brings_no_value(const History *history)
{
    const Version *newest = version_newest(history);
    const Event *event = only_news(history);
    if (!newest || !event || !(event->said_delete ? ends_newest : repeats_newest)(history, newest, event))
        return FALSE;
    for (guint i = 0; i < history->wanted->len; i++)
        if (!WANTED_AT(history, i)->was)
            return FALSE;
    return TRUE;
}

void want_values(History *history)
{
    want_values_in_order(history);
    if (brings_no_value(history))
        return;
    const Event *last_row = last_row_of(history, FALSE), *last_live_row = last_row_of(history, TRUE);
    for (guint group = 0; group < history->rules->group_count; group++) {
        const Group *about = &history->rules->groups[group];
        Role followed_role = history->rules->groups[about->follows].role;
        const Event *last =
            about->role == ROLE_LATEST && followed_role == ROLE_TRACK ? last_live_row : last_row;
        if (about->role == ROLE_PREVIOUS && followed_role == ROLE_TRACK)
            want_previous_of_tracked(history, group);
        else if (about->role == ROLE_FIXED && history->rules->partial)
            want_first_spoken(history, group);
        else if (last)
            overwrite_group(history, group, last);
    }
}
