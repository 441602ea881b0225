/* Which statements a job needs. Nothing here touches a database: the engine says what it has found out in
   the Plan, asks for statements, and runs them. */
#pragma once

#include "plan/layout.h"

/* The tables that a run works in. */
typedef enum {
    WORK_RAW,     /* the source's rows as they are */
    WORK_STAGED,  /* in the target's types */
    WORK_REPEATS, /* keys with several rows, none of which classify may drop */
    WORK_SCOPE,
    WORK_ROWS,   /* the rows that matter, classified; the change set, unless a key needs the timeline */
    WORK_HARD,   /* keys that need the timeline, some more than once */
    WORK_KEYS,   /* the same, numbered */
    WORK_EVENTS, /* their rows and versions, in order */
    WORK_EDITS,  /* the timeline's answers */
    WORK_PATCHES,
    WORK_CHANGES, /* the change set, if a key needs the timeline */
    WORK_NUMBERS, /* counts the new versions, or lists rows of WORK_RAW */
    WORK_REJECTS,
    WORK_COPY, /* rows of the target, whole */
    WORK_TABLES
} Work;

typedef struct {
    Layout *layout;
    Writer *writer;

    /* How the source is read. */
    gboolean copies_raw;
    gboolean copies_converted;
    gboolean reads_nothing; /* to learn only whether the statement is valid */

    /* What the engine has found out. */
    Micros run_at, run_tick;
    gint64 step; /* counts the target's runs */
    Micros taken_over;
    gboolean target_is_empty;
    const Table *memory; /* NULL while nothing is remembered */
    const char *watermark;
    const char *snapshot;       /* the value of snapshot_at to load, as SQL */
    gboolean scans;             /* the target is best read whole */
    const char *current_index;  /* or only its current versions, through this index */
    gboolean counts_in_passing; /* classify counts the source's rows */
    gboolean replays;           /* many rows are ones that closed versions show */
    /* Classify keeps rows past this time even if they are known. A key with two current versions then shows
       as repeated, and needs no lookup. MICROS_MIN is every row, and MICROS_MAX none. */
    Micros keeps_after;
    gboolean keeps_repeats;    /* WORK_REPEATS is filled */
    gboolean rows_repeat;      /* WORK_ROWS has a key twice */
    gboolean through_timeline; /* WORK_CHANGES is the change set */
} Plan;

/* plan.c. Sets the placeholders that most statements share; plan_update does so again after a finding. */
void plan_init(Plan *plan, Layout *layout);
void plan_update(Plan *plan);
void plan_set_time(Plan *plan, Moment run_time);
Rules plan_rules(const Plan *plan);
gboolean plan_remembers(const Plan *plan);

/* Whether each pass over the source sees the same rows only if the transaction keeps its snapshot. */
gboolean plan_needs_snapshot(const Plan *plan);

/* tables.c */
const char *work_name(Work work);
char *own_table_name(const char *purpose, const Table *target);
const char *plan_own_table(const Plan *plan, const char *purpose);
gboolean plan_uses_work(const Plan *plan, Work work);

/* One of the tables whose columns follow the job's: "memory", "undo" or a work table's name. */
Table *plan_design(const Plan *plan, const char *purpose);
Statement *plan_create(const Plan *plan, const char *purpose);
Statement *plan_create_target(const Plan *plan, const char *index_prefix);
Statement *plan_index_target(const Plan *plan, const char *index_prefix);
Statement *plan_add_column(Writer *writer, const Table *table, const Column *column);
Statement *plan_alter_column(Writer *writer, const Table *table, const Column *column);
gboolean plan_lacks_index(const Plan *plan);

/* The index of current versions that scdd gave the target, on an engine that must be told to scan it. */
const char *plan_index_of_current(const Plan *plan);

/* source.c. Those that take a writer need no layout, so that a source can be described, probed or read
 * elsewhere. */
const char *source_from(Writer *writer, const Input *input);
const char *source_computed(Writer *writer, const Input *input);
const char *source_relation(Writer *writer, const Input *input);
const char *source_unread(Writer *writer, const Input *input, const char *watermark);

/* Each column of the row `r` through that piece; for NULL, the bare names. */
const char *source_values(Writer *writer, const Input *input, const char *piece);
Statement *source_checksum(Writer *writer, const Input *input, const char *relation, const char *filter);
Statement *plan_copy_raw(const Plan *plan, const Input *input);
Statement *plan_highest_watermark(const Plan *plan);
Statement *plan_on_staging(const Plan *plan, const char *name, gint64 row);

/* convert.c */
Statement *plan_copy_converted(const Plan *plan, const Input *input);
const char *plan_source(const Plan *plan);
Statement *plan_count_source(const Plan *plan);
gboolean plan_converts(const Layout *layout, const Input *input);

/* classify.c */
Statement *plan_count_repeats(const Plan *plan);
Statement *plan_find_repeats(const Plan *plan);
Statement *plan_sample_replays(const Plan *plan);
Statement *plan_classify(const Plan *plan);
Statement *plan_select_classified(const Plan *plan);

/* missing.c */
Statement *plan_find_scope(const Plan *plan);
Statement *plan_find_missing(const Plan *plan);
Statement *plan_count_live(const Plan *plan, gboolean in_scope);

/* timeline.c */
Statement *plan_find_hard(const Plan *plan, const char *name);
Statement *plan_fetch_versions(const Plan *plan);
Statement *plan_fetch_memory(const Plan *plan);
Statement *plan_order_events(const Plan *plan);
Statement *plan_read_events(const Plan *plan, Range range);
Statement *plan_make_changes(const Plan *plan);
Statement *plan_patch(const Plan *plan, guint group, gboolean followed);

/* The first columns of plan_read_events. Then come the order's columns and the fields but for the key; and,
   unless the tick is a microsecond, the time and the end cut to it. */
enum { READ_N, READ_KEY, READ_TRAITS, READ_NUMBER, READ_AT, READ_ENDS, READ_VALUES };

/* apply.c */
Statement *plan_count_up(const Plan *plan, gint64 offset);
Statement *plan_touch(const Plan *plan, Touch touch, Range range);
Statement *plan_insert(const Plan *plan, Opens opens, Range range);
Statement *plan_merge(const Plan *plan, Range range);
Statement *plan_assemble(const Plan *plan);
Statement *plan_refill(const Plan *plan, Range range);
Statement *plan_remember(const Plan *plan);
Statement *plan_forget(const Plan *plan);
Statement *plan_prune_memory(const Plan *plan);

/* journal.c */
GPtrArray *plan_journalled_columns(const Plan *plan);
Statement *plan_journal_before(const Plan *plan);
Statement *plan_journal_after(const Plan *plan);
Statement *plan_undo(const Plan *plan, const char *name, const GPtrArray *columns);

/* inspect.c */
Statement *plan_list_changes(const Plan *plan, Range range);
Statement *plan_name_keys(const Plan *plan, const char *table, const char *column, gint64 value, gint64 most);
Statement *plan_list_rejects(const Plan *plan, const Input *input, Range range);
Statement *plan_copy_versions(const Plan *plan, GStrv key, Moment as_of, GError **error);
Statement *plan_list_versions(const Plan *plan, Range range);
Statement *plan_lookup(const Plan *plan);
Statement *plan_repeated_surrogates(const Plan *plan);
