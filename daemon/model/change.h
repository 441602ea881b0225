/* The vocabulary that SQL and the timeline share. The numbers stand in the undo journal and in users'
   statements, so they never change. */
#pragma once

#include "model/result.h"

typedef enum {
    ROLE_KEY,
    ROLE_TRACK,
    ROLE_OVERWRITE,
    ROLE_OVERWRITE_CURRENT,
    ROLE_FIXED,
    ROLE_CARRY,
    ROLE_INHERIT,
    ROLE_PREVIOUS,
    ROLE_LATEST,
    ROLE_IGNORE,
} Role;

typedef enum {
    FEED_DATED,     /* changes, with changed_at */
    FEED_UNDATED,   /* changes, at the run's time */
    FEED_SNAPSHOT,  /* with or without changed_at */
    FEED_INTERVALS, /* `sources` */
} Feed;

/* The scd_row_type of a row that SQL leaves to the timeline. */
enum { ROW_UNDECIDED = ROW_TYPES };
/* Within classify: a changed row that also overwrites. It comes out as ROW_CHANGED with TOUCH_NONE. */
enum { ROW_CHANGED_THROUGHOUT = ROW_UNDECIDED + 1 };

/* Where a work row comes from. */
typedef enum { ORIGIN_STAGED, ORIGIN_MISSING, ORIGIN_MEMORY, ORIGIN_VERSION } Origin;

/* What a change does to the version that it names. */
typedef enum { TOUCH_NONE, TOUCH_CLOSE, TOUCH_REWRITE, TOUCH_REMOVE } Touch;

/* Whether a change inserts a version. Only one that follows another has inherited values. */
typedef enum { OPENS_NONE, OPENS_FRESH, OPENS_INHERITING } Opens;

/* An anchor is the row at whose time a version really starts that is stored as starting at `first`. */
typedef enum { REMEMBER_NONE, REMEMBER_ROW, REMEMBER_ANCHOR, REMEMBER_FORGET } Remember;

/* What a change does to a version's end. */
typedef enum { END_KEPT, END_OPEN, END_AT } Ending;

/* What a version's current flag says. */
typedef enum { FLAGGED_UNKNOWN, FLAGGED_CURRENT, FLAGGED_EXPIRED, FLAGGED_NEITHER } Flagged;

/* What a row of the journal holds: a version before a run touched it, or the values that the run wrote. */
typedef enum {
    BEFORE_CLOSE = TOUCH_CLOSE,
    BEFORE_REWRITE,
    BEFORE_REMOVE,
    AFTER_INSERT,
    AFTER_INHERITING,
    AFTER_REWRITE,
} JournalKind;

/* Why a row is bad. The faults of column i, from 0, are FAULT_COLUMNS + 2i (NULL) and that + 1 (too long). */
typedef enum {
    FAULT_NONE,
    FAULT_NO_TIME,
    FAULT_PAST_OPEN,
    FAULT_CONFLICT,
    FAULT_TOO_LATE,
    FAULT_FINAL,
    FAULT_OVERLAP,
    FAULT_BACKWARDS,
    FAULT_FUTURE,
    FAULT_SHARED,
    FAULT_FIRST_TICK,
    FAULT_NO_SEQUENCE,
    FAULT_RENUMBERED,
    FAULT_COLUMNS = 100,
    FAULT_UNFIT =
        10000, /* plus the position of the source's column whose value cannot come from its database */
    FAULT_REFUSED = 20000, /* likewise, for a value that the target's type refuses */
} Fault;
