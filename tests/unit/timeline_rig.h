/* One key of a dimension in memory: it feeds the timeline and applies its answers as the engine does. A value
   is its own equality class, and 0 is NULL. */
#pragma once

#include "timeline/timeline.h"
#include "unit.h"

enum { REGION, NAME, PHONE, MOOD, BORN, PRIOR_REGION, PRIOR_PHONE, LATEST_REGION, COLUMNS };

#define OPEN MICROS_MAX
#define UNTIL_NEXT MICROS_MIN

/* A staged row, a remembered row or a version. */
typedef struct {
    Micros at, ends;
    guint32 values[COLUMNS];
    int order;
    gboolean is_delete;
    guint part;
    gboolean anchor;
    gint64 number;
    Origin origin;
    guint position; /* in the array that holds it */
    RowType type;   /* the verdict on a staged row, with its fault */
    Fault fault;
} Row;

typedef struct {
    Rules rules;
    Group groups[COLUMNS];
    gboolean required[2];
    GTimeSpan tick;
    GArray *versions; /* of Row; a position is a surrogate key */
    GArray *memory;
    guint written; /* versions, by the last run */
} Dimension;

#define ROW_AT(rows, i) (&g_array_index(rows, Row, i))

static inline GArray *rows_new(void)
{
    return g_array_new(FALSE, TRUE, sizeof(Row));
}

/* REGION and NAME are tracked; the other columns are left out until they are given their roles. */
static inline Dimension *dimension_new(Feed feed, GTimeSpan tick)
{
    Dimension *dimension = g_new(Dimension, 1);
    *dimension = (Dimension){.rules = {.feed = feed,
                                       .first = MICROS_MAX,
                                       .taken_over = MICROS_MIN,
                                       .late_window = -1,
                                       .groups = dimension->groups,
                                       .group_count = COLUMNS,
                                       .required = dimension->required,
                                       .part_count = feed == FEED_INTERVALS ? 2 : 1},
                             .tick = tick,
                             .versions = rows_new(),
                             .memory = rows_new()};
    for (int column = 0; column < COLUMNS; column++)
        dimension->groups[column].role = column <= NAME ? ROLE_TRACK : ROLE_IGNORE;
    dimension->groups[NAME].part = feed == FEED_INTERVALS;
    return dimension;
}

static inline void dimension_add_column(Dimension *dimension, int column)
{
    static const Group groups[COLUMNS] = {
        [PHONE] = {.role = ROLE_OVERWRITE},
        [MOOD] = {.role = ROLE_OVERWRITE_CURRENT},
        [BORN] = {.role = ROLE_FIXED},
        [PRIOR_REGION] = {.role = ROLE_PREVIOUS, .follows = REGION},
        [PRIOR_PHONE] = {.role = ROLE_PREVIOUS, .follows = PHONE},
        [LATEST_REGION] = {.role = ROLE_LATEST, .follows = REGION},
    };
    dimension->groups[column] = groups[column];
}

static inline gboolean dimension_has(const Dimension *dimension, int column)
{
    return dimension->groups[column].role != ROLE_IGNORE;
}

static inline void dimension_free(Dimension *dimension)
{
    g_array_unref(dimension->versions);
    g_array_unref(dimension->memory);
    g_free(dimension);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dimension, dimension_free)

static inline Micros tick_at(const Dimension *dimension, Micros time)
{
    return time == MICROS_MIN || time == MICROS_MAX ? time : micros_cut(time, dimension->tick);
}

static inline int rows_by_time(gconstpointer a, gconstpointer b)
{
    const Row *one = a, *other = b;
    return one->at != other->at ? (one->at < other->at ? -1 : 1) : one->order - other->order;
}

typedef struct {
    GArray *events;  /* of Row; an item's id is its position plus 1 */
    GArray *changes; /* of Change */
    GArray *values;  /* of Row, one for each change */
} Answers;

static inline void take_change(const Change *change, gpointer data)
{
    Answers *answers = data;
    assert_in_range(change->base, 1, answers->events->len);
    g_array_append_val(answers->changes, *change);
    g_array_append_val(answers->values, *ROW_AT(answers->events, change->base - 1));
}

static inline void take_patch(const Patch *patch, gpointer data)
{
    Answers *answers = data;
    guint column = !patch->followed ? patch->group : patch->group == PRIOR_PHONE ? PHONE : REGION;
    ROW_AT(answers->values, answers->values->len - 1)->values[patch->group] =
        patch->from ? ROW_AT(answers->events, patch->from - 1)->values[column] : 0;
}

static inline void write_version(Dimension *dimension, const Change *change, Row row)
{
    row.at = change->sets_start ? change->start : row.at;
    row.ends = change->ending == END_KEPT ? row.ends : change->ending == END_OPEN ? OPEN : change->end;
    row.is_delete = change->is_delete;
    row.number = change->number;
    row.order = 0;
    dimension->written++;
    assert_true(change->opens || row.origin == ORIGIN_VERSION);
    if (change->opens)
        g_array_append_val(dimension->versions, row);
    else if (change->touch == TOUCH_CLOSE)
        ROW_AT(dimension->versions, row.position)->ends = row.ends;
    else if (change->touch == TOUCH_REWRITE)
        *ROW_AT(dimension->versions, row.position) = row;
    else
        g_array_remove_index(dimension->versions, row.position);
}

static inline void apply_answers(Dimension *dimension, const Answers *answers, GArray *staged)
{
    g_autofree gboolean *forgotten = g_new0(gboolean, dimension->memory->len + 1);
    guint remembered = dimension->memory->len;
    for (guint i = 0; i < answers->changes->len; i++) {
        const Change *change = &g_array_index(answers->changes, Change, i);
        Row row = *ROW_AT(answers->values, i);
        if (change->touch || change->opens)
            write_version(dimension, change, row);
        if (row.origin <= ORIGIN_MISSING && (change->type || change->fault)) {
            ROW_AT(staged, row.position)->type = change->type;
            ROW_AT(staged, row.position)->fault = change->fault;
        }
        row.at = change->happened;
        row.is_delete = change->is_delete;
        row.anchor = change->remember == REMEMBER_ANCHOR;
        if (change->remember == REMEMBER_FORGET)
            forgotten[row.position] = TRUE;
        else if (change->remember)
            g_array_append_val(dimension->memory, row);
    }
    while (remembered-- > 0)
        if (forgotten[remembered])
            g_array_remove_index(dimension->memory, remembered);
}

static inline void add_events(GArray *events, const GArray *rows, Origin origin)
{
    for (guint i = 0; i < rows->len; i++) {
        Row row = *ROW_AT(rows, i);
        row.origin = origin;
        row.position = i;
        g_array_append_val(events, row);
    }
}

/* One run at the time `now`. It leaves its verdicts in the staged rows. */
static inline Outcome dimension_load(Dimension *dimension, GArray *staged, Micros now)
{
    g_autoptr(GArray) events = rows_new();
    g_autoptr(GArray) values = rows_new();
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Change));
    for (guint i = 0; i < staged->len; i++) {
        ROW_AT(staged, i)->type = ROW_UNCHANGED;
        ROW_AT(staged, i)->fault = FAULT_NONE;
    }
    add_events(events, staged, ORIGIN_STAGED);
    add_events(events, dimension->memory, ORIGIN_MEMORY);
    add_events(events, dimension->versions, ORIGIN_VERSION);
    g_array_sort(events, rows_by_time);

    g_autofree Item *items = g_new(Item, events->len + 1);
    for (guint i = 0, rank = 0; i < events->len; i++) {
        Row *row = ROW_AT(events, i);
        rank += !i || rows_by_time(row - 1, row);
        gboolean has_end = row->origin == ORIGIN_VERSION || dimension->rules.feed == FEED_INTERVALS;
        items[i] =
            (Item){.id = i + 1,
                   .at = row->at,
                   .tick = tick_at(dimension, row->at),
                   .ends = has_end ? row->ends : OPEN,
                   .end_tick = has_end ? tick_at(dimension, row->ends) : OPEN,
                   .number = dimension->rules.numbered && row->origin == ORIGIN_VERSION ? row->number : -1,
                   .classes = row->values,
                   .rank = rank,
                   .part = row->part,
                   .origin = row->origin,
                   .is_delete = row->is_delete,
                   .anchor = row->origin == ORIGIN_MEMORY && row->anchor};
    }
    dimension->rules.run_at = now;
    dimension->rules.run_tick = tick_at(dimension, now);
    dimension->written = 0;
    Answers answers = {events, changes, values};
    Outcome outcome =
        timeline_resolve(&dimension->rules, items, events->len, &(Sink){take_change, take_patch, &answers});
    assert_true(!outcome.refusal || !changes->len);
    apply_answers(dimension, &answers, staged);
    return outcome;
}

static inline char letter_of(guint32 value)
{
    return (char)(value ? 'a' + value - 1 : '_');
}

/* One letter for each column that the dimension has, less the NULLs at the end. */
static inline void append_values(GString *out, const Dimension *dimension, const Row *row)
{
    gsize kept = out->len + 1;
    for (int column = 0; column < COLUMNS; column++)
        if (dimension_has(dimension, column) && column != NAME) {
            g_string_append_c(out, letter_of(row->values[column]));
            kept = row->values[column] ? out->len : kept;
        }
    g_string_truncate(out, kept);
    if (row->values[NAME])
        g_string_append_printf(out, "+%c", letter_of(row->values[NAME]));
}

/* "a[10,20) !a[20,)" in the order of the surrogate keys, with "!" for a tombstone and "#2" for a number. */
static inline char *dimension_text(const Dimension *dimension)
{
    GString *out = g_string_new(NULL);
    for (guint i = 0; i < dimension->versions->len; i++) {
        const Row *version = ROW_AT(dimension->versions, i);
        g_string_append_printf(out, "%s%s", i ? " " : "", version->is_delete ? "!" : "");
        append_values(out, dimension, version);
        if (!dimension->rules.plain && version->ends == OPEN)
            g_string_append_printf(out, "[%d,)", (int)version->at);
        else if (!dimension->rules.plain)
            g_string_append_printf(out, "[%d,%d)", (int)version->at, (int)version->ends);
        if (dimension->rules.numbered)
            g_string_append_printf(out, "#%d", (int)version->number);
    }
    return g_string_free(out, FALSE);
}
