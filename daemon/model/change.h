/* The vocabulary that SQL and the timeline share. The numbers stand in the files under sql/ and in the
   undo journal, so they never change. */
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

/* The scd_row_type of a row that SQL leaves to the timeline. */
enum { ROW_UNDECIDED = ROW_TYPES };

/* Where a work row comes from. */
typedef enum { ORIGIN_STAGED, ORIGIN_MISSING, ORIGIN_MEMORY, ORIGIN_VERSION } Origin;

/* What a change does to the version that it names. */
typedef enum { TOUCH_NONE, TOUCH_CLOSE, TOUCH_REWRITE, TOUCH_REMOVE } Touch;

/* Whether a change inserts a version. Only one that follows another has inherited values. */
typedef enum { OPENS_NONE, OPENS_FRESH, OPENS_INHERITING } Opens;

/* An anchor is the row at whose time a version really starts that is stored as starting at `first`. */
typedef enum { REMEMBER_NONE, REMEMBER_ROW, REMEMBER_ANCHOR, REMEMBER_FORGET } Remember;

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
    FAULT_COLUMNS = 100,
} Fault;
