#include "timeline/report.h"

#include "timeline/cells.h"
#include "timeline/known.h"
#include "timeline/versions.h"

static gboolean values_differ(const History *history, const Wanted *wanted, const Item *base)
{
    return !cells_show(history, wanted->cells, base, ~0U);
}

static void report_patches(const History *history, const Wanted *wanted, const Item *base, const Sink *sink)
{
    for (guint group = 0; group < history->rules->group_count; group++) {
        Cell cell = wanted->cells[group];
        gboolean is_left = base == history->inferred && history->rules->groups[group].role == ROLE_INHERIT;
        if (cell.class != base->classes[group] && !is_left)
            sink->patch(&(Patch){group, cell.item ? history->items[cell.item - 1].id : 0, cell.followed != 0},
                        sink->data);
    }
}

static void take_verdict(Change *change, Event *event)
{
    change->type = event->type;
    change->compared_with = event->compared_with ? event->compared_with->id : 0;
    event->reported = TRUE;
}

static Touch touch_for(const History *history, const Wanted *wanted, const Change *change)
{
    const Version *was = wanted->was;
    if ((history->rules->plain && wanted->tombstone && !history->rules->tombstones)
        || wanted_is_removed(history, wanted))
        return TOUCH_REMOVE;
    if (change->sets_start || wanted->tombstone != was->item->is_delete
        || values_differ(history, wanted, was->item)
        || (wanted->number != was->item->number && history->rules->numbered
            && !wanted_is_settled(history, wanted)))
        return TOUCH_REWRITE;
    if (change->ending == END_KEPT)
        return TOUCH_NONE;
    return change->ending == END_AT ? TOUCH_CLOSE : TOUCH_REWRITE;
}

static Change change_for(const History *history, const Wanted *wanted)
{
    const Version *was = wanted->was;
    Change change = {.base = (was ? was->item : wanted->opener->item)->id,
                     .sets_start = !was || was->start != wanted->start || was->anchored != wanted->anchored,
                     .start = wanted->anchored ? history->rules->first : wanted->start,
                     .end = wanted->end,
                     .is_delete = wanted->tombstone,
                     .number = wanted->number};
    if (!was || (was->end != wanted->end && !wanted_is_settled(history, wanted)))
        change.ending = wanted->end == MICROS_MAX ? END_OPEN : END_AT;
    if (was)
        change.touch = touch_for(history, wanted, &change);
    else
        change.opens = wanted->inherits ? OPENS_INHERITING : OPENS_FRESH;
    change.grows = change.touch == TOUCH_REWRITE
        && (change.sets_start || (change.ending != END_KEPT && wanted->end > was->end));
    change.empties = change.touch != TOUCH_REMOVE && change.ending == END_AT && wanted_is_empty(wanted);
    return change;
}

/* The first real version takes the row that stood in for it, and so its surrogate key. */
static void take_over_inferred(const History *history, Change *change)
{
    change->base = history->inferred->id;
    change->opens = OPENS_NONE;
    change->touch = TOUCH_REWRITE;
}

/* No one row of `sources` makes a version, so there the versions are what is counted. */
static void count_version(const History *history, guint position, Change *change)
{
    const Wanted *wanted = WANTED_AT(history, position), *before = NULL, *after = NULL;
    /* Only a version that is not empty looks past its empty neighbours, or the work would be quadratic. */
    gboolean empty = wanted_is_empty(wanted);
    for (guint i = position; !empty && !before && i-- > 0;)
        before = wanted_is_empty(WANTED_AT(history, i)) ? NULL : WANTED_AT(history, i);
    for (guint i = position + 1; !empty && !after && i < history->wanted->len; i++)
        after = wanted_is_empty(WANTED_AT(history, i)) ? NULL : WANTED_AT(history, i);
    gboolean follows = before && before->end == wanted->start && !before->tombstone;
    gboolean opens = !wanted->was || version_is_empty(wanted->was);
    if (empty)
        change->type = change->ending == END_AT ? ROW_DELETED : ROW_UNCHANGED;
    else if (opens)
        change->type = wanted->tombstone ? ROW_DELETED : follows ? ROW_CHANGED : ROW_NEW;
    else if (!version_agrees(history, wanted->was, wanted->opener) || wanted->end > wanted->was->end)
        change->type = ROW_CORRECTED;
    else if (wanted->end < wanted->was->end && (!after || after->start != wanted->end))
        change->type = ROW_DELETED;
    else if (change->touch == TOUCH_REWRITE && wanted->was == version_newest(history))
        change->type = ROW_OVERWRITTEN;
    const Version *old = version_covering(history, wanted->start);
    change->compared_with = old && change->type != ROW_NEW ? old->item->id : 0;
}

static void note_type(History *history, RowType type)
{
    history->outcome.changed |=
        history->versions->len && type != ROW_UNCHANGED && type != ROW_NEW && type != ROW_DELETED;
}

/* Rows are rewritten before any is inserted, which a unique index on the current version needs. */
static void report_versions(History *history, gboolean new_ones, const Sink *sink)
{
    for (guint i = 0; i < history->wanted->len; i++) {
        const Wanted *wanted = WANTED_AT(history, i);
        if (new_ones == (wanted->was != NULL))
            continue;
        Change change = change_for(history, wanted);
        if (!change.touch && !change.opens)
            continue;
        const Item *base = new_ones ? wanted->opener->item : wanted->was->item;
        if (history->inferred && !i) {
            base = history->inferred;
            take_over_inferred(history, &change);
        }
        Event *opener = wanted->opener;
        if (history->rules->feed == FEED_INTERVALS) {
            count_version(history, i, &change);
        } else if (change.opens && opener->kind == EVENT_STAGED && !values_differ(history, wanted, base)
                   && opener->said_delete == wanted->tombstone) {
            /* The usual case: one change both inserts the row and accounts for it. */
            take_verdict(&change, opener);
            change.remember = opener->remember;
            change.happened = opener->at;
        }
        note_type(history, change.type);
        sink->change(&change, sink->data);
        if (change.touch != TOUCH_CLOSE && change.touch != TOUCH_REMOVE)
            report_patches(history, wanted, base, sink);
    }
}

static void report_event(History *history, Event *event, const Sink *sink)
{
    Change change = {.base = event->item->id,
                     .fault = event->fault,
                     .is_delete = event->said_delete,
                     .number = -1,
                     .remember = event->remember,
                     .happened = event->at};
    if (event->kind == EVENT_REMEMBERED) {
        gboolean stays = !event->dropped && event->item->anchor == (event->remember == REMEMBER_ANCHOR);
        if (stays || !history->wanted->len)
            change.remember = REMEMBER_NONE;
        if (event->dropped || (!stays && history->wanted->len))
            sink->change(
                &(Change){
                    .base = change.base, .number = -1, .remember = REMEMBER_FORGET, .happened = event->at},
                sink->data);
    }
    take_verdict(&change, event);
    note_type(history, change.type);
    if (change.type || change.fault || change.remember)
        sink->change(&change, sink->data);
}

void report_changes(History *history, const Sink *sink)
{
    /* A row that changes nothing is no occasion to tidy what others wrote. */
    gboolean writes = history->rules->feed == FEED_INTERVALS;
    for (guint i = 0; i < history->staged->len; i++)
        writes |= ((Event *)history->staged->pdata[i])->type != ROW_UNCHANGED;
    if (writes) {
        report_versions(history, FALSE, sink);
        report_versions(history, TRUE, sink);
    }
    for (guint i = 0; i < history->all_events->len; i++) {
        Event *event = &g_array_index(history->all_events, Event, i);
        if (!event->reported)
            report_event(history, event, sink);
    }
}
