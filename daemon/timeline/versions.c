#include "timeline/versions.h"

#include "timeline/cells.h"
#include "timeline/known.h"

gboolean wanted_is_empty(const Wanted *wanted)
{
    return wanted->end <= wanted->start;
}

gboolean wanted_is_settled(const History *history, const Wanted *wanted)
{
    return wanted->was && wanted->was->end < history->from_tick;
}

gboolean wanted_is_removed(const History *history, const Wanted *wanted)
{
    return history->rules->removes_empty && wanted_is_empty(wanted) && wanted->was
        && !version_is_empty(wanted->was);
}

gboolean ends_its_tick(const History *history, guint position)
{
    return is_last_of_tick(history->events, position);
}

static gboolean was_live_at(const History *history, Micros tick)
{
    const Version *version = version_covering(history, tick);
    return version && !version->item->is_delete;
}

/* The version that starts in the event's tick. An empty one counts if a return revives it. */
static Version *version_starting_with(const History *history, guint *next, const Event *event,
                                      gboolean state_changes)
{
    Version *found = NULL;
    for (; *next < history->versions->len && VERSION_AT(history, *next)->start <= event->tick; ++*next)
        if (VERSION_AT(history, *next)->start == event->tick)
            found = VERSION_AT(history, *next);
    if (!found || !version_is_empty(found))
        return found;
    gboolean returns = event->kind == EVENT_STAGED && (state_changes || !was_live_at(history, event->tick));
    return returns && !event->is_delete ? found : NULL;
}

/* A gap that the table already has stays one, though the job now writes tombstones. */
static gboolean is_old_gap(const History *history, Micros tick)
{
    return !version_covering(history, tick) && tick != MICROS_MIN && version_covering(history, tick - 1);
}

static Wanted *last_open(const History *history)
{
    Wanted *last = history->wanted->len ? WANTED_AT(history, history->wanted->len - 1) : NULL;
    return last && last->end == MICROS_MAX ? last : NULL;
}

static void take_step(History *history, Event *event, Version *version, gboolean state_changes)
{
    Wanted *open = last_open(history);
    if (!state_changes && (!version || history->rules->feed == FEED_INTERVALS))
        return;
    if (!state_changes && open && !open->was && !version_is_empty(version)) {
        /* A late row agrees with the next version, which now starts earlier. */
        open->was = version;
        version->kept = TRUE;
        return;
    }
    if (open)
        open->end = event->tick;
    if (event->is_delete && !(history->rules->tombstones && (version || !is_old_gap(history, event->tick))))
        return;
    Wanted wanted = {.was = version,
                     .opener = event,
                     .start = event->tick,
                     .end = MICROS_MAX,
                     .tombstone = event->is_delete};
    g_array_append_val(history->wanted, wanted);
    if (version)
        version->kept = TRUE;
}

static int by_start(gconstpointer a, gconstpointer b)
{
    const Wanted *one = a, *other = b;
    if (one->start != other->start)
        return one->start < other->start ? -1 : 1;
    return (one->end > other->end) - (one->end < other->end);
}

/* Surrogate keys are forever, so a version that is no longer wanted stays, empty. */
static void keep_the_rest(History *history)
{
    for (guint i = 0; i < history->versions->len; i++) {
        Version *version = VERSION_AT(history, i);
        Wanted empty = {.was = version,
                        .start = version->start,
                        .end = MIN(version->start, version->end),
                        .tombstone = version->item->is_delete};
        if (!version->kept)
            g_array_append_val(history->wanted, empty);
    }
    g_array_sort(history->wanted, by_start);
}

static void place_first(const History *history)
{
    for (guint i = 0; i < history->wanted->len; i++) {
        Wanted *wanted = WANTED_AT(history, i);
        if (wanted_is_empty(wanted))
            continue;
        const Version *was = wanted->was;
        gboolean stays =
            was && history->spans->len && was == history->spans->pdata[0] && was->start == wanted->start;
        wanted->anchored = stays ? was->anchored : history->rules->first < wanted->start;
        return;
    }
}

static void number_versions(const History *history)
{
    gint64 number = 0;
    for (guint i = 0; i < history->wanted->len; i++) {
        Wanted *wanted = WANTED_AT(history, i);
        if (wanted_is_removed(history, wanted))
            continue;
        gint64 stored = wanted->was ? wanted->was->item->number : -1;
        gboolean stays = stored >= 0 && MAX(wanted->start, wanted->was->start) < history->from_tick;
        number = stays ? stored : number + 1;
        wanted->number = history->rules->numbered ? number : -1;
    }
}

static void want_plain_row(History *history)
{
    Event *last = history->events->pdata[history->events->len - 1], *last_row = NULL;
    for (guint i = 0; i < history->events->len; i++)
        if (!((Event *)history->events->pdata[i])->is_delete)
            last_row = history->events->pdata[i];
    Wanted row = {
        .was = version_newest(history), .opener = last_row, .end = MICROS_MAX, .tombstone = last->is_delete};
    row.start = row.was ? row.was->start : last->tick;
    if (row.was || (last_row && (!last->is_delete || history->rules->tombstones)))
        g_array_append_val(history->wanted, row);
}

void want_versions(History *history)
{
    if (history->rules->plain) {
        want_plain_row(history);
    } else {
        const Event *state = NULL;
        for (guint i = 0, next = 0; i < history->events->len; i++) {
            if (!ends_its_tick(history, i))
                continue;
            Event *event = history->events->pdata[i];
            gboolean changes = !same_state(history, state, event);
            take_step(history, event, version_starting_with(history, &next, event, changes), changes);
            state = event;
        }
        keep_the_rest(history);
        place_first(history);
    }
    number_versions(history);
}
