/* The change set: a work table in which each row says what to do about one row or version. */
#pragma once

#include "layout/tables.h"
#include "store/dimension.h"

/* The rows of the change set that do one thing: how many, and between which numbers. */
typedef struct {
    gint64 count;
    Range range;
} RowSet;

typedef struct {
    RowSet all;
    RowSet touch[TOUCH_REMOVE + 1];
    RowSet opens[OPENS_INHERITING + 1];
    RowSet remember[REMEMBER_FORGET + 1];
    RowSet bad;
    gint64 types[ROW_TYPES + 1];
    gint64 staged;            /* of `all`, those that stand for a row of the source */
    gint64 missing;           /* and those that end a key which a snapshot lacks */
    gint64 changed_untouched; /* changed rows that close no version themselves */
    Fault first_fault;
    gint64 first_fault_count;
} Tally;

/* What the changes do that a table's constraints and indexes may mind. */
typedef struct {
    gboolean grows, empties;  /* see Change */
    gboolean only_overwrites; /* the versions to rewrite keep their times and all other fields */
    gboolean keeps_flags;     /* and have the right current flag already */
} Reshaping;

typedef struct {
    const Dimension *dim; /* whose statements know the table as {change_set} */
    Work table; /* WORK_ROWS, or WORK_CHANGES if that is not the last word; WORK_TABLES for the source itself
                 */
    Tally tally;
    Reshaping reshaping;
    const Input *missed_source; /* one of `sources` that is empty, though versions lean on it; or NULL */
    gint64 read;                /* rows of the source */

    gint64 bulk_from;    /* see Strategy */
    gint64 changed_keys; /* keys that had a version and get other values */
    gint64 stale;        /* see Outcome */
    Micros newest_row;   /* the newest changed_at, or MICROS_MIN */
} ChangeSet;

RowSet rows_together(RowSet one, RowSet other);
/* The rows that close, rewrite or remove a version. */
RowSet rows_touching(const Tally *tally);
RowSet rows_inserting(const Tally *tally);
gint64 versions_to_write(const Tally *tally);
/* Makes that work table the change set, and counts what it holds. */
gboolean take_change_set(const Dimension *dim, Work table, ChangeSet *changes, GError **error);
/* Adds the rows that were appended since to the counts. */
gboolean tally_added_rows(ChangeSet *changes, GError **error);
/* For statements that look only for bad rows. A first load has none, and must not name its source there,
 * since MySQL cannot read a temporary table twice in one statement. */
const Dimension *with_bad_rows(const ChangeSet *changes);
/* Sets the result's counts of rows. */
void count_changes(const ChangeSet *changes, RunResult *result);
