/* The expressions that the plan's statements are built from. An `owner` is a table's alias, or NULL. */
#pragma once

#include "plan/plan.h"

/* A user's column is "c_NAME" in scdd's tables, so it can have any name; in an order it is "o_NAME". */
char *work_column_name(char prefix, const char *name);
const char *work_column(Writer *writer, const char *owner, const Column *column);
const char *order_column(Writer *writer, const char *owner, const Column *column);

/* A source's column, in its relation and in WORK_RAW. */
char *raw_column_name(const Input *input, const Column *column);
const char *raw_column(Writer *writer, const char *owner, const Input *input, const Column *column);

/* A column of the remembered row `m`; a NULL while the table lacks it. */
const char *memory_column(const Plan *plan, const Column *column, gboolean of_order);

/* ROW_DELETED where a delete only closes a version; else ROW_UNDECIDED. */
int type_of_delete(const Plan *plan);
gboolean values_may_be_bad(const Plan *plan, const Input *input);

/* For people to read. */
const char *shown_value(Writer *writer, const Column *column, const char *value);
const char *shown_key(const Plan *plan, const char *owner);

/* An insert that may give an identity column its values. */
Statement *with_own_identities(const Plan *plan, Statement *insert);

/* The order's columns, which only a job with one source has. Never NULL. */
const GPtrArray *order_of(const Plan *plan);

/* A column of the target; a NULL of its type while the table lacks it. */
const char *target_column(const Plan *plan, const char *owner, const Column *column);
const char *null_like(Writer *writer, const Column *column);
const char *column_type(Writer *writer, const Column *column);

/* The piece of that name for the column's kind. */
const char *for_kind(Writer *writer, const char *piece, const Column *column, const char *value);
const char *same_value(Writer *writer, const Column *column, const char *one, const char *other);

const char *key_columns(const Plan *plan, const char *owner);
const char *target_key_columns(const Plan *plan, const char *owner);

/* Equal keys, between two of scdd's tables or between the target and one. */
const char *keys_equal(const Plan *plan, const char *one, const char *other);
const char *target_key_equals(const Plan *plan, const char *target, const char *work);

/* Times. A run works in one type of time; these lead from a column to it, and back. */
const char *read_time(const Plan *plan, const Column *column, const char *value);
const char *shift_zone(const Plan *plan, const char *time, const char *as_written, gboolean from_wall);
const char *cut_time(Writer *writer, const char *time, GTimeSpan tick);
const char *shift_time(Writer *writer, const char *time, GTimeSpan span);
const char *store_time(const Plan *plan, const Column *column, const char *time, GTimeSpan tick);
const char *time_literal(const Plan *plan, Micros time);
void append_listed_time(const Plan *plan, GString *out, Micros time);

/* A column's time, cut to the tick only if the column is finer. */
const char *tick_of(const Plan *plan, const Column *column, const char *time);

/* Of a version in the target. */
const char *version_start(const Plan *plan, const char *owner);
const char *version_end(const Plan *plan, const char *owner);
const char *version_is_open(const Plan *plan, const char *owner);
const char *version_is_live(const Plan *plan, const char *owner);
const char *version_is_tombstone(const Plan *plan); /* 1 or 0, of `d` */
const char *version_has_key(const Plan *plan, const char *owner);

/* What goes into the target. */
const char *stored_start(const Plan *plan, const char *time);
const char *stored_end(const Plan *plan, const char *time);
const char *stored_open(const Plan *plan);

/* The version `d` has that stored start, in a form that lets an index find it among many of its key. */
const char *same_start(const Plan *plan, const char *start);

/* The target's row `d` is the one that the change `c` names. */
const char *is_named_version(const Plan *plan);

/* Updates or deletes the rows `d` of a table that match a row `c` of a query, and takes its name. */
typedef struct {
    Writer *writer;
    Statement *rows;
    const char *table;
    const char *match;
    SqlList assignments;
} Joined;

Joined joined_to(Writer *writer, Statement *rows, const char *table, const char *match);
void joined_set(const Joined *joined, const char *column, const char *value);
Statement *joined_update(const Joined *joined);
Statement *joined_delete(const Joined *joined);

/* What each way of writing a row puts into a column of the target; NULL leaves it alone. */
typedef struct {
    const char *inserted, *rewritten, *closed;
} Writes;

Writes writes_to(const Plan *plan, const Column *column);
