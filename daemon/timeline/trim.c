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

static gboolean versions_show(const History *history, const Event *event, guint group)
{
    const Rules *rules = history->rules;
    const Wanted *newest = history->wanted->len ? WANTED_AT(history, history->wanted->len - 1) : NULL;
    guint32 class = event->cells[group].class;
    if (!newest || (rules->plain && newest->tombstone && !rules->tombstones))
        return !class;
    if (rules->groups[group].role == ROLE_FIXED)
        return newest->cells[group].class != 0;
    return rules->groups[group].role != ROLE_CARRY || newest->cells[group].class == class;
}

/* Without dates, a partial row is needed while it has the last word on a group and no version shows that. So
   are the last words after it, or what else it said would count again. */
static void trim_to_last_words(const History *history)
{
    guint count = history->events->len, first_needed = count;
    g_autofree gboolean *spoken = g_new0(gboolean, history->rules->group_count + count);
    gboolean *has_last_word = spoken + history->rules->group_count;
    for (guint i = count; i-- > 0;) {
        const Event *event = event_at(history, i);
        for (guint group = 0; group < history->rules->group_count; group++) {
            if (spoken[group] || !speaks_of(history, event, group))
                continue;
            has_last_word[i] = spoken[group] = TRUE;
            if (!event->said_delete && !versions_show(history, event, group))
                first_needed = i;
        }
    }
    for (guint i = 0; i < count; i++)
        set_remembered(event_at(history, i), i >= first_needed && (has_last_word[i] || i + 1 == count));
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
