#include "timeline/trim.h"

#include "timeline/cells.h"

static Event *event_at(const History *history, guint i)
{
    return history->events->pdata[i];
}

static void set_remembered(Event *event, gboolean is_needed)
{
    if (event->remember == REMEMBER_ANCHOR || event->kind == EVENT_IMPLIED)
        return;
    event->remember = is_needed ? REMEMBER_ROW : REMEMBER_NONE;
    event->dropped = !is_needed && event->kind == EVENT_REMEMBERED;
}

/* Of the partial rows before the window, a later one needs the last word on each group, and each feed's last
 * row. */
static void trim_to_window(const History *history)
{
    g_autofree gboolean *spoken = g_new0(gboolean, history->rules->group_count + G_MAXUINT8 + 1);
    gboolean *heard = spoken + history->rules->group_count;
    Micros oldest = event_at(history, history->events->len - 1)->at - history->rules->late_window;
    for (guint i = history->events->len; i-- > 0;) {
        Event *event = event_at(history, i);
        if (event->at >= oldest || event->kind == EVENT_IMPLIED)
            continue;
        gboolean is_needed = !heard[event->item->part];
        heard[event->item->part] = TRUE;
        for (guint group = 0; group < history->rules->group_count; group++) {
            is_needed |= speaks_of(history, event, group) && !spoken[group];
            spoken[group] |= speaks_of(history, event, group);
        }
        set_remembered(event, is_needed);
    }
}

/* Without dates, a partial row is needed while it has the last word on a group and no version shows that. */
static void trim_to_last_words(const History *history)
{
    g_autofree gboolean *spoken = g_new0(gboolean, history->rules->group_count + 1);
    const Wanted *newest = history->wanted->len ? WANTED_AT(history, history->wanted->len - 1) : NULL;
    gboolean is_removed =
                 !newest || (history->rules->plain && newest->tombstone && !history->rules->tombstones),
             any = FALSE;
    for (guint i = history->events->len; i-- > 0;) {
        Event *event = event_at(history, i);
        gboolean is_needed = FALSE;
        for (guint group = 0; !event->said_delete && group < history->rules->group_count; group++) {
            Role role = history->rules->groups[group].role;
            guint32 class = event->cells[group].class;
            gboolean is_shown = is_removed ? !class
                : role == ROLE_FIXED       ? newest->cells[group].class != 0
                                           : role != ROLE_CARRY || newest->cells[group].class == class;
            is_needed |= speaks_of(history, event, group) && !spoken[group] && !is_shown;
        }
        for (guint group = 0; group < history->rules->group_count; group++)
            spoken[group] |= speaks_of(history, event, group);
        set_remembered(event, is_needed);
        any |= is_needed;
    }
    /* A plain table has no gap to tell that its row was deleted. */
    Event *last = event_at(history, history->events->len - 1);
    if (any && last->said_delete && history->rules->plain)
        set_remembered(last, TRUE);
}

void trim_memory(const History *history)
{
    const Rules *rules = history->rules;
    if (rules->feed == FEED_DATED && rules->partial && rules->late_window >= 0)
        trim_to_window(history);
    if (rules->feed == FEED_UNDATED && rules->partial && rules->remembers)
        trim_to_last_words(history);
    for (guint i = 0; rules->feed == FEED_UNDATED && rules->sequenced && i < history->events->len; i++)
        set_remembered(event_at(history, i), i + 1 == history->events->len);
}
