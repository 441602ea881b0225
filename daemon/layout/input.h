/* One source of a job, and which of its columns say when, in what order and whether a row is a delete. */
#pragma once

#include "model/job.h"
#include "sqlgen/writer.h"

/* Where a source in another database is read. */
typedef struct {
    struct Session *session;
    const struct Input *input; /* the source as it is there */
} Remote;

typedef struct Input {
    const Source *source;
    const Table *table;   /* NULL for a query; only its name is filled in */
    const Table *base;    /* the columns before `compute` */
    const Table *shape;   /* and after */
    const Remote *remote; /* NULL on the job's own connection */
    guint part;           /* its position among `sources` or `feeds` */
    const char *feed;     /* see feed_name */

    const Column *time; /* changed_at or starts_at */
    const Column *end;
    const Column *snapshot_at;
    const Column *watermark;
    const Column *deleted_when;
    GPtrArray *order; /* of Column: the sequence; or order_by, then the watermark */
} Input;

/* For messages: the table's name, or "the query". */
const char *input_name(const Input *input);
/* Fills in the second half of the input from the first. */
gboolean bind_input(Writer *writer, Input *input, GError **error);
/* A source's column, in its relation and in WORK_RAW. */
char *raw_column_name(const Input *input, const Column *column);
const char *raw_column(Writer *writer, const char *owner, const Input *input, const Column *column);
/* The name under which scdd stores what it knows of a feed, which outlasts a change to their order. NULL in a
 * job without feeds. */
const char *feed_name(Writer *writer, const Job *job, guint position);
/* Whether the job names the column for its time, its order or its deletes. */
gboolean keeps_the_books(const Input *input, const Column *column);
