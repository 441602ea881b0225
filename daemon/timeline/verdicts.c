#include "timeline/verdicts.h"

#include "timeline/cells.h"
#include "timeline/known.h"
#include "timeline/ties.h"
#include "timeline/versions.h"

static RowType type_of_state_change(const History *history, const Event *event, const Event *without)
{
    const Event *last_known = history->known->len ? history->known->pdata[history->known->len - 1] : NULL;
    if (history->rules->feed == FEED_DATED && last_known && event->tick < last_known->tick)
        return history->rules->plain ? ROW_UNCHANGED : ROW_LATE;
    if (event->is_delete)
        return ROW_DELETED;
    if (!without || without->is_delete)
        return ROW_NEW;
    return without->tick == event->tick ? ROW_CORRECTED : ROW_CHANGED;
}

/* `state` is what would hold without the run: the last row that counted, or this tick's last known one. */
static void judge_states(const History *history)
{
    const Event *state = NULL;
    for (guint i = 0; i < history->events->len; i++) {
        Event *event = history->events->pdata[i];
        state = event->replaces ? event->replaces : state;
        if (event->kind == EVENT_STAGED && ends_its_tick(history, i) && !same_state(history, state, event)) {
            event->type = type_of_state_change(history, event, state);
            event->compared_with = state && !state->is_delete ? state->item : NULL;
        }
        const Version *version = version_covering(history, event->tick);
        /* A partial row does not hold all that was true after it. */
        if (event->compared_with && version && history->rules->partial)
            event->compared_with = version->item;
        if (event->type == ROW_CORRECTED && version && version->start != event->tick)
            event->type = ROW_CHANGED;
        if (event->kind != EVENT_STAGED || ends_its_tick(history, i))
            state = event;
    }
}

/* The position after the last known row, or of the staged one that took its place. */
static guint past_known_rows(const History *history)
{
    for (guint i = history->events->len; i-- > 0;) {
        const Event *event = history->events->pdata[i];
        if (event->kind != EVENT_STAGED && !event->is_delete)
            return i + 1;
        if (event->replaces && !event->replaces->is_delete && !event->is_delete)
            return i;
    }
    return 0;
}

/* Only rows after the last known one can overwrite, and of those in one tick only the last. */
static void judge_overwrites(const History *history)
{
    const Version *newest = version_newest(history);
    const Cell *held = newest ? newest->cells : NULL;
    const Item *holder = newest ? newest->item : NULL;
    for (guint i = past_known_rows(history); i < history->events->len; i++) {
        Event *event = history->events->pdata[i];
        if (event->is_delete
            || (!ends_its_tick(history, i) && !((Event *)history->events->pdata[i + 1])->is_delete))
            continue;
        if (event->type == ROW_UNCHANGED && held
            && !cells_agree(history, held, event->cells, OVERWRITTEN_ROLES)) {
            event->type = ROW_OVERWRITTEN;
            event->compared_with = holder;
        }
        held = event->cells;
        holder = event->item;
    }
}

/* Whether `latest` or `previous` moved, or a late row brought a plain table its first row. */
static gboolean changes_by_stealth(const History *history)
{
    const Version *newest = version_newest(history);
    for (guint i = 0; i < history->wanted->len; i++) {
        const Wanted *wanted = WANTED_AT(history, i);
        guint roles = OVERWRITTEN_ROLES | ROLE_BIT(ROLE_LATEST) | ROLE_BIT(ROLE_PREVIOUS);
        if (!wanted->was
            || (wanted->was == newest && !cells_agree(history, wanted->cells, newest->cells, roles)))
            return TRUE;
    }
    return FALSE;
}

/* A partial row can change history through a known row after it. */
static gboolean changes_through_others(const History *history, guint roles)
{
    for (guint i = 0; history->rules->partial && i < history->wanted->len; i++) {
        const Wanted *wanted = WANTED_AT(history, i);
        const Version *was = wanted->was;
        if (!was || (was->end != wanted->end && !wanted_is_settled(history, wanted))
            || was->start != wanted->start || was->item->is_delete != wanted->tombstone
            || !cells_agree(history, wanted->cells, was->cells, roles))
            return TRUE;
    }
    return FALSE;
}

void judge_rows(History *history)
{
    judge_states(history);
    judge_overwrites(history);
    Event *last = NULL;
    gboolean any = FALSE;
    for (guint i = 0; i < history->staged->len; i++) {
        Event *event = history->staged->pdata[i];
        if (event->fills && event->type == ROW_UNCHANGED) {
            event->type = ROW_OVERWRITTEN;
            event->compared_with = version_newest(history)->item;
        }
        any |= event->type != ROW_UNCHANGED;
        last = is_news(history, event) ? event : last;
    }
    if (!any && last && !history->rules->plain && changes_through_others(history, ROLE_BIT(ROLE_TRACK)))
        last->type = last->tick < ((Event *)history->events->pdata[history->events->len - 1])->tick
            ? ROW_LATE
            : ROW_CORRECTED;
    else if (!any && last
             && (changes_by_stealth(history)
                 || changes_through_others(history, ROLE_BIT(ROLE_CARRY) | ROLE_BIT(ROLE_FIXED))))
        last->type = last->at < history->newest ? ROW_LATE : ROW_OVERWRITTEN;
}

static gboolean is_shown(const History *history, guint position, const Wanted *starting, const Wanted *before)
{
    const Event *event = history->events->pdata[position];
    if (history->rules->plain || !ends_its_tick(history, position))
        return FALSE;
    if (event->kind == EVENT_IMPLIED && event->is_delete)
        return starting ? starting->tombstone : before && before->end == event->tick;
    if (event->kind == EVENT_STAGED && history->rules->folds_hours
        && (event->at + 1) % G_TIME_SPAN_SECOND == 0)
        return FALSE;
    /* Classify knows a replayed delete only by memory. */
    if (event->kind == EVENT_STAGED
        && (event->is_delete || event->at != event->tick || history->rules->ordered))
        return FALSE;
    return starting && !starting->tombstone
        && cells_show(history, starting->cells, event->item, COMPARED_ROLES);
}

void choose_what_to_remember(History *history)
{
    const Wanted *before = NULL;
    for (guint i = 0, next = 0; i < history->events->len; i++) {
        Event *event = history->events->pdata[i];
        const Wanted *starting = NULL;
        for (; next < history->wanted->len; next++) {
            const Wanted *wanted = WANTED_AT(history, next);
            if (!wanted_is_empty(wanted) && wanted->start >= event->tick) {
                starting = wanted->start == event->tick ? wanted : NULL;
                break;
            }
            before = wanted_is_empty(wanted) ? before : wanted;
        }
        if (starting && starting->anchored && starting->opener == event)
            event->remember = REMEMBER_ANCHOR;
        else if (history->rules->feed == FEED_DATED && event->at != MICROS_MIN
                 && (event->kind == EVENT_REMEMBERED || !is_shown(history, i, starting, before)))
            event->remember = REMEMBER_ROW;
    }
}
