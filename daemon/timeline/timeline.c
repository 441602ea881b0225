#include "timeline/timeline.h"

#include "timeline/buckets.h"
#include "timeline/cells.h"
#include "timeline/known.h"
#include "timeline/partial.h"
#include "timeline/report.h"
#include "timeline/sequence.h"
#include "timeline/staged.h"
#include "timeline/trim.h"
#include "timeline/values.h"
#include "timeline/verdicts.h"
#include "timeline/versions.h"

/* 9000-01-01: no history ends that late, but many tables write such a date for "open". */
#define IMPLAUSIBLE_END (G_GINT64_CONSTANT(221845392000) * G_TIME_SPAN_SECOND)

static gboolean refuse(History *history, Refusal refusal, Micros time)
{
    history->outcome =
        (Outcome){.refusal = refusal, .time = time, .contests_known = history->outcome.contests_known};
    return FALSE;
}

static gboolean open_end_is_known(History *history)
{
    const Version *newest = version_newest(history);
    if (!newest || newest->end == MICROS_MAX || history->rules->feed == FEED_INTERVALS)
        return TRUE;
    gboolean said_current = newest->item->flagged == FLAGGED_CURRENT && newest->end > history->rules->run_at;
    gboolean was_found = newest->item->at <= history->rules->taken_over;
    return (!said_current
            && newest->end < (was_found ? MIN(history->rules->far_end, IMPLAUSIBLE_END) : IMPLAUSIBLE_END))
        || refuse(history, REFUSAL_UNKNOWN_OPEN, newest->item->ends);
}

/* Overlaps that end before anything staged are no concern of this run. */
static Refusal find_damage(const History *history)
{
    guint open = 0;
    gboolean overlap = FALSE;
    for (guint i = 0; i < history->spans->len; i++) {
        const Version *version = history->spans->pdata[i];
        open += version->end == MICROS_MAX;
        if (i + 1 < history->spans->len && version->end >= history->from_tick)
            overlap |= version->end > ((const Version *)history->spans->pdata[i + 1])->start;
    }
    return open > 1 ? REFUSAL_TWO_CURRENT : overlap ? REFUSAL_OVERLAP : REFUSAL_NONE;
}

/* Brings the versions that cover a time forward to `tick`. `next` walks along the spans. */
static void advance_readings(const History *history, GPtrArray *readings, guint *next, Micros tick)
{
    for (; *next < history->spans->len && ((Version *)history->spans->pdata[*next])->start <= tick; ++*next)
        g_ptr_array_add(readings, history->spans->pdata[*next]);
    for (guint i = readings->len; i-- > 0;)
        if (((Version *)readings->pdata[i])->end <= tick)
            g_ptr_array_remove_index_fast(readings, i);
}

static gboolean every_reading_agrees(const History *history, const GPtrArray *readings, const Event *event)
{
    for (guint i = 0; i < readings->len; i++) {
        const Version *version = readings->pdata[i];
        gboolean overwrites = version->end == MICROS_MAX && !event->is_delete
            && !cells_agree(history, version->cells, event->cells, OVERWRITTEN_ROLES);
        if (overwrites || !version_agrees(history, version, event))
            return FALSE;
    }
    return version_agrees(history, version_covering(history, event->tick), event);
}

static gboolean echoes_every_reading(const History *history, const GPtrArray *readings, const Event *event)
{
    for (guint i = 0; i < readings->len; i++)
        if (!only_echoes(history, readings->pdata[i], event))
            return FALSE;
    return readings->len > 0;
}

/* Such a row says nothing of the closed versions. In a dated feed, it is the one that opened the version. */
static gboolean repeats_current(const History *history, const Event *event)
{
    Feed feed = history->rules->feed;
    const Version *current = version_covering(history, LAST_MOMENT);
    if (feed == FEED_INTERVALS || history->rules->backfills || event->is_delete
        || !version_agrees(history, current, event))
        return FALSE;
    return cells_agree(history, current->cells, event->cells, OVERWRITTEN_ROLES)
        && (feed != FEED_DATED || event->at == current->at);
}

/* Broken history is left as it is while the rows agree with it, and otherwise refused. */
static gboolean is_sound(History *history)
{
    Refusal damage = find_damage(history);
    if (!damage)
        return TRUE;
    g_autoptr(GPtrArray) readings = g_ptr_array_new();
    gboolean remembers = FALSE; /* then an echo of the versions may take back a word that they do not show */
    for (guint i = 0, next = 0; i < history->events->len; i++) {
        const Event *event = history->events->pdata[i];
        remembers |= event->kind == EVENT_REMEMBERED;
        advance_readings(history, readings, &next, event->tick);
        gboolean is_idle = event->kind != EVENT_STAGED
            || (damage == REFUSAL_OVERLAP && repeats_current(history, event))
            || every_reading_agrees(history, readings, event)
            || (!remembers && echoes_every_reading(history, readings, event));
        if (history->filled || !is_idle)
            return refuse(history, damage, 0);
    }
    return FALSE;
}

static void resolve(History *history, guint count, const Sink *sink)
{
    gather_versions(history, count);
    if (!open_end_is_known(history))
        return;
    if (history->rules->feed == FEED_INTERVALS) {
        cut_into_buckets(history, count);
    } else {
        gather_staged_events(history, count);
        fill_added_columns(history);
        gather_known_events(history, count);
        place_staged_events(history);
    }
    gboolean has_work = history->from_tick != MICROS_MAX || history->filled;
    if (has_work && is_sound(history) && !history->outcome.refusal) {
        want_versions(history);
        want_values(history);
        if (history->rules->feed != FEED_INTERVALS) {
            judge_rows(history);
            choose_what_to_remember(history);
            trim_memory(history);
        }
    }
    keep_sequence(history);
    if (!history->outcome.refusal)
        report_changes(history, sink);
}

Outcome timeline_resolve(const Rules *rules, const Item *items, guint count, const Sink *sink)
{
    /* An item is at most a row and two buckets, or a start and a gap. Room that stays unused costs nothing.
     */
    g_autoptr(GArray) all_events = g_array_sized_new(FALSE, FALSE, sizeof(Event), 3 * count + 1);
    g_autoptr(GArray) versions = g_array_new(FALSE, FALSE, sizeof(Version));
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(Wanted));
    g_autoptr(GPtrArray) spans = g_ptr_array_new();
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    g_autoptr(GPtrArray) staged = g_ptr_array_new();
    g_autoptr(GPtrArray) events = g_ptr_array_new();
    g_autoptr(GPtrArray) blocks = g_ptr_array_new_with_free_func(g_free);
    History history = {.rules = rules,
                       .items = items,
                       .versions = versions,
                       .spans = spans,
                       .all_events = all_events,
                       .known = known,
                       .staged = staged,
                       .events = events,
                       .wanted = wanted,
                       .blocks = blocks,
                       .newest = MICROS_MIN,
                       .from_tick = MICROS_MAX};
    resolve(&history, count, sink);
    return history.outcome;
}

gboolean timeline_leans_on(const Rules *rules, const Item *items, guint count, guint part)
{
    for (const Item *item = items; item < items + count; item++) {
        if (item->origin != ORIGIN_VERSION || item->is_delete || item->end_tick <= item->tick)
            continue;
        if (rules->required[part])
            return TRUE;
        for (guint group = 0; group < rules->group_count; group++)
            if (rules->groups[group].part == part && ROLE_BIT(rules->groups[group].role) & COMPARED_ROLES
                && item->classes[group])
                return TRUE;
    }
    return FALSE;
}
