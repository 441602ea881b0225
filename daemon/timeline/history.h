/* The working state of timeline_resolve. */
#pragma once

#include "timeline/timeline.h"

/* Where one group's values are. */
typedef struct {
    guint32 class;
    guint32 item : 30; /* its position plus 1; 0 for NULL */
    guint32 followed : 1;
    guint32 silent : 1; /* the row does not say so itself */
} Cell;

/* The class of a silent cell until an earlier row's value fills it. It agrees with any other. */
#define CLASS_UNSAID G_MAXUINT32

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
    guint8 kind;        /* EventKind */
    guint8 type;        /* RowType */
    guint8 remember;    /* Remember */
    guint8 is_delete;   /* the key is not live after it */
    guint8 said_delete; /* the row itself is a delete, which differs only among `feeds` */
    guint8 overruled;   /* the dimension contradicts the known rows on whether the key was live */
    guint8 dropped;     /* it has no part in the history */
    guint8 fills;       /* it gave an added column its first value */
    guint8 reported;    /* a change carries its type */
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
    const Item *inferred; /* the key's only version, if that just stands in for it */
    Cell *unspoken;       /* what a partial row has where no earlier one spoke */
    Outcome outcome;
} History;

#define VERSION_AT(history, i) (&g_array_index((history)->versions, Version, i))
#define WANTED_AT(history, i) (&g_array_index((history)->wanted, Wanted, i))
#define ROLE_BIT(role) (1U << (role))
#define OVERWRITTEN_ROLES (ROLE_BIT(ROLE_OVERWRITE) | ROLE_BIT(ROLE_OVERWRITE_CURRENT))
#define COMPARED_ROLES (ROLE_BIT(ROLE_TRACK) | OVERWRITTEN_ROLES)
