/* The rules of history for one key, as a pure function: from its rows and versions to the changes wanted.
   It knows values only by their equality classes, and names them only by the rows that hold them. */
#pragma once

#include "model/change.h"

/* Columns that share a role, and so are compared and copied together. */
typedef struct {
    Role role;
    guint follows; /* the group that a `previous` or `latest` one follows */
    guint part;    /* which of `sources` it comes from */
    /* A column that was added to the target: its first value fills a current version that starts by then. */
    gboolean fills;
    Micros fill_until;
    Fault if_empty; /* of a partial row that leaves the group NULL, if it must not be */
    gboolean
        of_later_feed; /* the first of `feeds` lacks it, and so did the rows from before there were any */
} Group;

typedef struct {
    Feed feed;
    gboolean plain;      /* one row a key */
    gboolean tombstones; /* a delete sets a flag */
    gboolean ordered;    /* rows carry an order that no version shows */
    gboolean partial;    /* rows may be silent on some groups */
    gboolean remembers;  /* there is a table of remembered rows */
    gboolean sequenced;  /* the order of the rows outranks their times */
    gboolean renumbers;  /* and may start anew */
    gboolean backfills;  /* the snapshot holds only up to `until`, the tick of the next that was loaded */
    Micros until;
    gboolean numbered;
    gboolean removes_empty; /* a version that would become empty is removed */
    gboolean shares_target; /* another job keeps other columns, so no late row can be placed */
    gboolean folds_hours; /* a time at the very end of a second may stand for a repeated hour's second pass */
    Micros run_at, run_tick;
    Micros first;      /* or MICROS_MAX */
    Micros taken_over; /* or MICROS_MIN */
    Micros far_end; /* a version that was taken over and ends this late was meant to be open; or MICROS_MAX */
    GTimeSpan late_window; /* negative for none */
    const Group *groups;
    guint group_count;
    const gboolean *required; /* for each of `sources` */
    guint part_count;
} Rules;

/* A staged row, a remembered row or a version. */
typedef struct {
    gint64 id;
    Micros at, tick;       /* its time or start, uncut and cut */
    Micros ends, end_tick; /* of a version or an interval; MICROS_MAX when open */
    gint64 number;         /* of a version, or the step that remembered a row; negative for none */
    guint32 *classes;      /* one a group; 0 is all NULL */
    const guint32 *silent; /* of a partial row: for each group, whether it says nothing of it */
    guint32 rank;          /* rises along the order of rows; equal for a tie */
    guint16 fault;         /* a Fault that SQL found */
    guint8 part;           /* which of `sources` it is from; or which of `feeds`, from 1 */
    guint8 origin;         /* Origin */
    guint8 flagged;        /* Flagged */
    guint8 is_delete;      /* for a version: a tombstone */
    guint8 anchor;
    guint8 retried;   /* a row that was set aside before */
    guint8 inferred;  /* a version that only stands in for its member */
    guint8 has_order; /* a row whose order is not NULL */
} Item;

/* A row of the change set. It starts as a copy of the item `base`. */
typedef struct {
    gint64 base;
    RowType type;
    gint64 compared_with; /* the item that held the values before; 0 for none */
    Fault fault;
    Touch touch;
    Opens opens;
    gboolean sets_start;
    Micros start;
    Ending ending;
    Micros end;
    gboolean grows; /* the version comes to hold a time, or the current flag, that another may hold so far */
    gboolean empties; /* it is left empty */
    gboolean is_delete;
    gint64 number; /* negative for none */
    Remember remember;
    Micros happened; /* the time to remember */
} Change;

/* Replaces one group's values in the last change. */
typedef struct {
    guint group;
    gint64 from;       /* the item that has them; 0 for NULL */
    gboolean followed; /* they stand in the column that the group follows */
} Patch;

typedef struct {
    void (*change)(const Change *change, gpointer data);
    void (*patch)(const Patch *patch, gpointer data);
    gpointer data;
} Sink;

typedef enum {
    REFUSAL_NONE,
    REFUSAL_TWO_CURRENT,
    REFUSAL_OVERLAP,
    REFUSAL_BACKWARDS,    /* `time` is how far the key's history goes */
    REFUSAL_UNKNOWN_OPEN, /* `time` is an end that looks like a stand-in for "open" */
} Refusal;

typedef struct {
    Refusal refusal; /* if there is one, the sink got nothing */
    Micros time;
    gboolean changed;        /* a key that had a version gets other values */
    guint stale;             /* rows that a later one in the sequence has outrun */
    gboolean contests_known; /* a staged row is at odds with what is known of its time */
} Outcome;

/* The rows among `items` come in the order of their ranks; versions stand anywhere between them. */
Outcome timeline_resolve(const Rules *rules, const Item *items, guint count, const Sink *sink);
/* Whether a live version among the items has values of that one of `sources`, or needs it to exist. */
gboolean timeline_leans_on(const Rules *rules, const Item *items, guint count, guint part);
