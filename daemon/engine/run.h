/* One command's dealings with one job, and the steps that the commands share. */
#pragma once

#include "engine/describe.h"
#include "engine/engine.h"

/* How many rows of the change set do one thing, and which. */
typedef struct {
    gint64 count;
    Range range;
} Share;

typedef struct {
    Share all;
    Share touch[TOUCH_REMOVE + 1];
    Share opens[OPENS_INHERITING + 1];
    Share remember[REMEMBER_FORGET + 1];
    Share bad;
    gint64 types[ROW_TYPES + 1];
    gint64 staged; /* of `all`, those that stand for a row of the source */
    gint64 missing;
    Fault first_fault;
    gint64 first_fault_count;
} Tally;

typedef struct {
    const Job *job;
    const RunOptions *options;
    RunResult *result;
    gboolean dry; /* nothing that lasts is written */

    Session *session;
    Writer *writer;
    Session *remote;     /* for source.connection */
    Input *remote_input; /* the source as it is there */
    GPtrArray *usual;    /* what bare names can mean */
    GPtrArray *listing;  /* the target's schema */
    Table *target;       /* its name only */
    char *caveat;        /* about how it is stored */
    Layout *layout;
    Plan plan;
    Table *memory;
    gboolean made[WORK_TABLES];
    gboolean created_target;

    json_t *target_state, *job_state;
    json_t *undo_state; /* what undo needs to take this run back */

    GArray *snapshots;        /* of Micros: the dates of snapshot_at that are still to load */
    gboolean skips_snapshots; /* none of them is being loaded, so no key is missing */
    gint64 staged_rows;
    Tally tally;
    gint64 changed_keys;
    gboolean replaced_known;
} Run;

/* open.c */

/* What follows "scdd_" in the names of the tables that all jobs of a schema share. Ends with NULL. */
extern const char *const shared_tables[];

/* Connects and finds the target and scdd's tables, whose format it checks. */
gboolean run_open(Run *run, GError **error);
void run_close(Run *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Run, run_close)

gboolean run_relist(Run *run, GError **error);
gboolean run_has_table(const Run *run, const char *name);
gboolean run_has_own_table(const Run *run, const char *purpose);
gboolean run_lock(Run *run, GError **error);

/* Makes the layout and the plan: of the target and the sources, or of the target alone, which must exist. */
gboolean run_describe(Run *run, GError **error);
gboolean run_describe_target(Run *run, GError **error);

/* Begins the transaction: locks the target if it is not locked yet, and reads the state and the clock. */
gboolean run_begin(Run *run, GError **error);
void run_stage(const Run *run, const char *name, gint64 done, gint64 total);

/* state.c */
#define FORMAT_VERSION 1
gboolean state_read(Run *run, const char *table, const char *name, json_t **state, GError **error);

/* NULL drops it. */
gboolean state_write(Run *run, const char *table, const char *name, const json_t *state, GError **error);
gboolean state_load(Run *run, GError **error);

/* Resets what an emptied target no longer has, notes a takeover, and tells the plan. */
gboolean state_recall(Run *run, GError **error);
gboolean state_save(Run *run, GError **error);
gboolean target_is_empty(Run *run, gboolean *empty, GError **error);
gint64 state_number(const json_t *state, const char *key, gint64 otherwise);
void state_set_number(json_t *state, const char *key, gint64 number);
gboolean read_newest_start(Run *run, Micros *newest, GError **error);
const char *state_watermark(const Run *run);
void state_set_watermark(Run *run, const char *watermark);

/* columns.c */
gboolean recall_columns(Run *run, GError **error);

/* Before a column is added to a target that no run has loaded yet. */
gboolean note_columns(Run *run, GError **error);

/* prepare.c */

/* Statements that would create or alter what is missing: a GPtrArray of Statement. */
GPtrArray *shared_table_setup(const Run *run);
GPtrArray *job_table_setup(Run *run, GError **error);
gboolean prepare_shared_tables(Run *run, GError **error);
gboolean prepare_job_tables(Run *run, GError **error);

/* Adds what one of the tables that follow the job's columns lacks. */
gboolean add_setup_of(Run *run, const char *purpose, GPtrArray *statements, GError **error);
char *missing_index_advice(const Run *run);

/* work.c */

/* The work table is there, and empty. */
gboolean work_begin(Run *run, Work work, GError **error);
gboolean work_analyze(Run *run, Work work, gint64 rows, GError **error);
const char *work_table(const Run *run, Work work);

/* For engines whose work tables are ordinary ones. */
gboolean work_prepare(Run *run, GError **error);
void work_drop_made(Run *run);
gboolean work_clear_all(Run *run, GError **error);

/* record.c */
gboolean record_start(Run *run, GError **error);
gboolean record_finish(Run *run, GError **error);
void record_failure(Run *run);
gboolean record_expire(Run *run, GError **error);
Statement *about_run(const Run *run, const char *name, const char *key, const char *value);

/* Gives the listener at most `most` runs of the job that are numbered below `before`. */
gboolean record_read(Run *run, const char *job, gint64 before, gint64 most, ResultListener listener,
                     gpointer data, GError **error);

/* source.c */
gboolean read_source(Run *run, GError **error);
gboolean check_ready(Run *run, GError **error);
gboolean checksum_source(Session *session, Statement *statement, char **checksum, GError **error);
gboolean advance_watermark(Run *run, GError **error);
gboolean clear_staging(Run *run, GError **error);

/* transfer.c */
Input *describe_remote_source(Run *run, GError **error);
gboolean transfer_source(Run *run, GError **error);

/* joins.c */
gboolean choose_joins(Run *run, GError **error);
gboolean count_source(Run *run, GError **error);

/* Keeps, for the next run's choice, the newest time in WORK_ROWS. */
gboolean note_newest_row(Run *run, GError **error);

/* classify.c */
gboolean make_change_set(Run *run, GError **error);
gboolean tally_changes(Run *run, GError **error);

/* resolve.c */

/* Is given one key of WORK_KEYS with its rows and versions. */
typedef gboolean (*KeyHandler)(Run *run, gint64 key, const Item *items, guint count, const Sink *sink,
                               gpointer data, GError **error);

/* Fills WORK_EVENTS. */
gboolean gather_events(Run *run, GError **error);

/* Hands each key to the function, and makes the change set of its answers and of the rows of other keys. */
gboolean resolve_keys(Run *run, KeyHandler handler, gpointer data, GError **error);

/* events.c */
gboolean read_keys(Run *run, KeyHandler handler, const Sink *sink, gpointer data, GError **error);

/* guards.c */
gboolean check_guards(Run *run, GError **error);
gboolean refuse_key(Run *run, gint64 key, const Outcome *outcome, GError **error);
const char *describe_fault(const Run *run, const Input *input, Fault fault);

/* values.c */

/* "id=7, id=19": the first few keys in the statement's result. */
gboolean name_keys(Run *run, Statement *statement, char **names, GError **error);
json_t *value_to_json(const Column *column, const char *text);
json_t *key_to_json(const Layout *layout, const Cursor *row, guint first_column);

/* write.c */
gint64 changes_to_write(const Tally *tally);
gboolean write_changes(Run *run, GError **error);
gboolean check_rebuild(Run *run, GError **error);
gboolean note_highest_key(Run *run, GError **error);

/* rejects.c */
gboolean keep_rejects(Run *run, GError **error);

/* probe.c */
gboolean set_paused(Run *run, gboolean paused, GError **error);

/* preview.c */
gboolean run_begin_dry(Run *run, GError **error);

/* load.c */

/* Runs `body` as a recorded run of the job: connected, locked, and tried again after a deadlock. */
void run_recorded(const Job *job, const RunOptions *options, RunResult *result,
                  gboolean (*body)(Run *run, gpointer data, GError **error), gpointer data);

/* Saves the state and the run's record, and commits. */
gboolean run_commit(Run *run, GError **error);

/* Moves on to the next date of snapshot_at, if the job has it. */
void run_next_snapshot(Run *run);
