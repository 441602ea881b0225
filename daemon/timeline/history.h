/* The working state of timeline_resolve, and its stages in the order in which they run. */
#pragma once

#include "timeline/timeline.h"

/* Where one group's values are. */
typedef struct {
    guint32 class;
    guint32 item : 31; /* its position plus 1; 0 for NULL */
    guint32 followed : 1;
} Cell;

/* A version as the dimension has it. */
typedef struct {
    const Item *item;
    Cell *cells;
    Micros at, start, end; /* the true start, uncut and cut, whatever `first` made of it */
    gboolean anchored;     /* it is stored as starting at `first` */
    gboolean kept;
} Version;

typedef enum { EVENT_IMPLIED, EVENT_REMEMBERED, EVENT_STAGED } EventKind;

/* Something that happened to the key. A version implies a row at its start, and a gap a delete. */
typedef struct Event {
    const Item *item;
    Cell *cells;
    Micros at, tick;
    const struct Event *replaces;
    const Item *compared_with;
    guint16 fault;
    guint8 kind;     /* EventKind */
    guint8 type;     /* RowType */
    guint8 remember; /* Remember */
    guint8 is_delete;
    guint8 dropped;  /* it has no part in the history */
    guint8 fills;    /* it gave an added column its first value */
    guint8 reported; /* a change carries its type */
} Event;

/* A version as it should be. */
typedef struct {
    Version *was; /* NULL for a new one */
    Event *opener;
    Cell *cells;
    Micros start, end;
    gint64 number;
    guint8 tombstone;
    guint8 anchored;
    guint8 inherits;
} Wanted;

typedef struct {
    const Rules *rules;
    const Item *items;
    GArray *versions;   /* of Version, by start */
    GPtrArray *spans;   /* the versions that are not empty */
    GArray *all_events; /* of Event; it never moves */
    GPtrArray *known;   /* implied and remembered events, in order */
    GPtrArray *staged;  /* in order */
    GPtrArray *events;  /* those that count, in order */
    GArray *wanted;     /* of Wanted, by start */
    GPtrArray *blocks;  /* the memory of cells */
    gsize cells_left;
    Micros newest;    /* the last time in what earlier runs loaded */
    Micros from_tick; /* nothing staged lies before it */
    gboolean filled;
    Outcome outcome;
} History;

#define VERSION_AT(history, i) (&g_array_index((history)->versions, Version, i))
#define WANTED_AT(history, i) (&g_array_index((history)->wanted, Wanted, i))
#define ROLE_BIT(role) (1U << (role))
#define OVERWRITTEN_ROLES (ROLE_BIT(ROLE_OVERWRITE) | ROLE_BIT(ROLE_OVERWRITE_CURRENT))
#define COMPARED_ROLES (ROLE_BIT(ROLE_TRACK) | OVERWRITTEN_ROLES)

/* cells.c */
Cell cell_of(const History *history, const Item *item, guint group);
Cell *cells_new(History *history, const Item *item);
void cells_copy(const History *history, Cell *to, const Cell *from, guint roles);
gboolean cells_agree(const History *history, const Cell *one, const Cell *other, guint roles);
gboolean cells_show(const History *history, const Cell *cells, const Item *item, guint roles);
gboolean items_agree(const History *history, const Item *one, const Item *other);
Event *event_new(History *history, EventKind kind, const Item *item);

/* Whether both are deletes, or both rows with the same tracked values. NULL is a key that is not live. */
gboolean same_state(const History *history, const Event *one, const Event *other);

/* known.c */
void gather_versions(History *history, guint count);
void gather_known_events(History *history, guint count);
gboolean version_is_empty(const Version *version);
Version *version_covering(const History *history, Micros tick);
Version *version_newest(const History *history);
gboolean version_agrees(const History *history, const Version *version, const Event *event);

/* staged.c */
void gather_staged_events(History *history, guint count);
void fill_added_columns(History *history);
void place_staged_events(History *history);

/* buckets.c */
void cut_into_buckets(History *history, guint count);

/* versions.c */
void want_versions(History *history);
gboolean wanted_is_empty(const Wanted *wanted);

/* Whether the version lies before everything staged, so that only overwriting can reach it. */
gboolean wanted_is_settled(const History *history, const Wanted *wanted);
gboolean ends_its_tick(const History *history, guint position);

/* values.c */
void want_values(History *history);

/* verdicts.c */
void judge_rows(History *history);
void choose_what_to_remember(History *history);

/* report.c */
void report_changes(History *history, const Sink *sink);
