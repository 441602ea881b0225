/* The DDL of the target and of scdd's tables beside it. */
#pragma once

#include "layout/layout.h"

/* The tables that a run works in. */
typedef enum {
    WORK_RAW,     /* the source's rows as they are */
    WORK_STAGED,  /* in the target's types */
    WORK_REPEATS, /* keys with several rows, none of which classify may drop */
    WORK_SCOPE,
    WORK_PRESENT, /* the keys of a snapshot, with an index */
    WORK_ROWS,    /* the rows that matter, classified; the change set, unless a key needs the timeline */
    WORK_HARD,    /* keys that need the timeline, some more than once */
    WORK_KEYS,    /* the same, numbered */
    WORK_EVENTS,  /* their rows and versions, in order */
    WORK_EDITS,   /* the timeline's answers */
    WORK_PATCHES,
    WORK_CHANGES, /* the change set, if a key needs the timeline */
    WORK_NUMBERS, /* counts the new versions, or lists rows of WORK_RAW */
    WORK_REJECTS,
    WORK_COPY,      /* rows of the target, whole */
    WORK_NOTED,     /* keys whose facts are looked at, some more than once */
    WORK_FACT_KEYS, /* the same, once each */
    WORK_VERSIONS,  /* their versions */
    WORK_SPANS,     /* those that take facts, each with the start of the next */
    WORK_MOMENTS,   /* the times of facts, each with its span */
    WORK_TABLES
} Work;

const char *work_name(Work work);
/* The name of the target's table for a purpose: "memory", "undo" or a work table's name. */
char *own_table_name(const char *purpose, const Table *target);
const char *own_table(const Layout *layout, const char *purpose);
gboolean uses_work(const Layout *layout, Work work);
/* Whether the job needs a table of remembered rows. */
gboolean remembers_rows(const Layout *layout);
/* The columns of the target that the journal keeps. */
GPtrArray *journalled_columns(const Layout *layout);
/* The columns of the table for a purpose that follow the job's. */
Table *design_table(const Layout *layout, const char *purpose);
Statement *create_own_table(const Layout *layout, const char *purpose);
/* The same with the given columns. */
Statement *create_designed_table(const Layout *layout, const char *purpose, const Table *table);
Statement *index_target(const Layout *layout, const char *index_prefix);
Statement *create_target(const Layout *layout, const char *index_prefix);
Statement *add_column(Writer *writer, const Table *table, const Column *column);
/* Gives the column its new type in one of scdd's tables. `found` is that table as it is, with its indexes. */
Statement *alter_own_column(const Layout *layout, const char *purpose, const Table *found,
                            const Column *column);
/* The index of current versions that scdd gave the target, on an engine that must be told to use it. */
const char *index_of_current(const Layout *layout);
/* The same, if a hash join can read it in place of the whole target. */
const char *index_to_scan(const Layout *layout);
/* Whether a run may remove rows of the target. */
gboolean removes_rows(const Layout *layout);
/* Of Pair: the name of a work table or of a column in one, and the name by which the user knows it. */
const GPtrArray *users_names(const Layout *layout);
/* Gives the table's column the type of another, and returns the statement that does the same. */
Statement *widen_column(Writer *writer, const Table *table, Column *column, const Column *like);
