/* A job as plain data, with every default filled in. Names are as the user wrote them; the layout matches
   them to the database. A list of names is NULL when its key is absent. */
#pragma once

#include "base/moment.h"

typedef struct {
    char *name;
    char *odbc;
    char *password_file; /* absolute; read at each connect, so a rotated password needs no reload */
    char *dialect;       /* a built-in dialect; NULL asks the server */
    char *dialect_dir;   /* absolute; a folder whose files override the dialect's */
    char *state_schema;  /* for scdd's own tables; NULL is each target's schema */
} Connection;

/* One entry of a mapping such as `compute`. Where the value is a column's, NULL is SQL's. */
typedef struct {
    char *name;
    char *value;
} Pair;

typedef struct {
    gboolean set;
    gboolean percent;
    double amount;
} Limit;

typedef enum { MODE_CHANGES, MODE_SNAPSHOT } SourceMode;
typedef enum { ON_MISSING_CLOSE, ON_MISSING_KEEP } OnMissing;
typedef enum { AFTER_LOAD_KEEP, AFTER_LOAD_DELETE } AfterLoad;

typedef enum { UNIT_NONE, UNIT_SECOND, UNIT_MILLISECOND, UNIT_MICROSECOND } Unit;

/* A column of times, or with a unit of numbers that count from 1970. */
typedef struct {
    char *column;
    Unit unit;
} TimeColumn;

/* One entry of unchanged_when. */
typedef struct {
    GPtrArray *values; /* of texts, and NULL for SQL's */
    GStrv columns;
} Silence;

/* The end of an interval, in the target or in one of `sources`. */
typedef struct {
    char *column;
    Moment open;
    gboolean inclusive;
} EndColumn;

typedef struct {
    char *table;
    char *query;
    char *where;
    GPtrArray *compute;           /* of Pair, or NULL */
    const Connection *connection; /* NULL when it is the job's */
    SourceMode mode;
    TimeColumn changed_at;
    GStrv order_by;
    GStrv sequence;
    GPtrArray *unchanged_when; /* of Silence, or NULL */
    struct {
        char *column;
        GStrv values; /* NULL: any value but NULL is a delete */
    } deleted_when;
    TimeColumn snapshot_at;
    OnMissing on_missing;
    GStrv scope;
    Limit max_deletes;
    Limit max_changes;
    struct {
        char *column;
        GTimeSpan overlap_span; /* for a column of times */
        double overlap_number;  /* for a column of numbers; at most one of the two is not 0 */
    } watermark;
    AfterLoad after_load;
    char *ready_when;

    /* Only in `sources`. */
    char *starts_at;
    EndColumn ends_at;
    gboolean required;
} Source;

typedef struct {
    char *column;
    char *yes; /* `current` or `deleted` as written; NULL for the default */
    char *no;  /* `expired` or `live` */
} Flag;

typedef enum {
    PRECISION_OF_COLUMN,
    PRECISION_DAY,
    PRECISION_SECOND,
    PRECISION_MILLISECOND,
    PRECISION_MICROSECOND
} Precision;
typedef enum { NEW_COLUMNS_FAIL, NEW_COLUMNS_ADD } NewColumns;

typedef enum { EMPTY_VERSIONS_KEEP, EMPTY_VERSIONS_DELETE } EmptyVersions;

/* A row that stands for no member. */
typedef struct {
    char *surrogate_key;
    GPtrArray *values; /* of Pair, or NULL */
} Unknown;

/* A column of a fact table that points at the target. */
typedef struct {
    char *table;
    char *surrogate_key;
    GStrv key;
    char *at;
    gboolean strict;
    gboolean infer;
} Fact;

/* A column that the file does not name is NULL here, because an existing table may lack a default one. */
typedef struct {
    char *table;
    struct {
        char *column;
        char *sequence;
    } surrogate_key;
    struct {
        char *column;
        Moment first;
    } valid_from;
    EndColumn valid_to;
    Flag current_flag;
    Flag deleted_flag;
    Flag inferred_flag;
    GPtrArray *unknown; /* of Unknown, or NULL */
    char *renamed_from;
    GPtrArray *renamed_columns; /* of Pair: the new name and the old; or NULL */
    char *version_number;
    char *row_inserted_at;
    char *row_updated_at;
    Precision precision;
    NewColumns new_columns;
    EmptyVersions empty_versions;
} Target;

typedef enum { SCHEDULE_NONE, SCHEDULE_POLL, SCHEDULE_EVERY, SCHEDULE_CRON } ScheduleKind;

typedef struct {
    ScheduleKind kind;
    GTimeSpan interval; /* of poll and every */
    char *cron;
    GTimeZone *timezone; /* of cron */
} Schedule;

typedef enum { ON_BAD_ROW_FAIL, ON_BAD_ROW_REJECT } OnBadRow;
typedef enum { APPLY_UPDATE_INSERT, APPLY_MERGE, APPLY_REBUILD } Apply;

enum { USUAL_BATCH_ROWS = 100000 };

#define SPAN_UNLIMITED ((GTimeSpan)-1)

typedef struct {
    char *name;
    const Connection *connection;
    Source *source;     /* NULL in a job with `sources` or `feeds` */
    GPtrArray *feeds;   /* of Source, or NULL */
    GPtrArray *sources; /* of Source, or NULL */
    Target target;
    GStrv key;
    GStrv track; /* NULL when absent, which is not the same as empty */
    GStrv overwrite;
    GStrv overwrite_current;
    GStrv fixed;
    GStrv carry;
    GStrv ignore;
    GStrv inherit;
    GPtrArray *previous; /* of Pair: the target's column, and the column that it follows; or NULL */
    GPtrArray *latest;   /* likewise */
    GPtrArray *facts;    /* of Fact, or NULL */
    GStrv personal;
    GPtrArray *erased_as; /* of Pair, or NULL */
    char *renamed_from;
    GStrv on_change, on_failure; /* a program and its arguments */
    OnBadRow on_bad_row;
    Limit max_rejects;
    Limit max_changes;     /* of a job with `sources` or `feeds` */
    GTimeSpan max_future;  /* or SPAN_UNLIMITED */
    GTimeSpan late_window; /* likewise */
    Apply apply;
    gint64 batch_rows;
    GTimeZone *timezone;
    GTimeSpan timeout; /* or SPAN_UNLIMITED */
    GTimeSpan lock_timeout;
    GTimeSpan retention;
    Schedule schedule;
    GStrv depends_on; /* exact names of other jobs */
    /* Of Pair, or NULL: a column that one job of the target inherits and another may load, and the other job.
     */
    GPtrArray *shared_columns;
} Job;

/* A job with the defaults, and nothing named. */
Job *job_new(void);
void job_free(Job *job);
void source_free(Source *source);
void silence_free(Silence *silence);
void unknown_free(Unknown *unknown);
void fact_free(Fact *fact);
void connection_free(Connection *connection);
void pair_free(Pair *pair);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, job_free)
/* Of its `source`, `sources` or `feeds`; NULL past the last. */
Source *job_source_at(const Job *job, guint position);
/* The entry whose name is alike, or NULL. `pairs` may be NULL. */
const Pair *find_pair(const GPtrArray *pairs, const char *name);
