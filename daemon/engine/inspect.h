/* Looking before a run, and putting things right after one. Listeners are only lent what they are given. */
#pragma once

#include "engine/engine.h"
#include "sqlgen/writer.h"

typedef void (*ObjectListener)(json_t *object, gpointer data);

/* Checks the dialects that the job's connections name. `warnings` may be NULL. */
gboolean engine_check_dialects(const Job *job, GPtrArray *warnings, GError **error);

/* Checks the job against the database, and adds what may yet go wrong to `warnings`. */
gboolean engine_check(const Job *job, GPtrArray *warnings, GError **error);

/* What a run would do. The listener, if not NULL, gets each row that is not unchanged. */
void engine_plan(const Job *job, const RunOptions *options, ObjectListener listener, gpointer data,
                 RunResult *result);

typedef enum { SCRIPT_RUN, SCRIPT_SETUP, SCRIPT_LOOKUP, SCRIPT_EXPLAIN } Script;

/* `plan` is the engine's, in lines; NULL unless it was asked for and the statement has one. */
typedef void (*StatementListener)(const Statement *statement, const char *plan, gpointer data);
gboolean engine_script(const Job *job, Script script, StatementListener listener, gpointer data,
                       GError **error);

/* Gives the listener each fault, as {job, fault, key}, and counts them. */
gboolean engine_verify(const Job *job, ObjectListener listener, gpointer data, gint64 *faults,
                       GError **error);
void engine_repair(const Job *job, const RunOptions *options, RunResult *result);

/* A row of the target, with what it means whatever the table's conventions. */
typedef struct {
    json_t *row;
    json_t *key;
    GStrv own_columns; /* those that are not the users' data */
    Micros start, end; /* MICROS_MIN and MICROS_MAX where there is none */
    gboolean tombstone;
} ShownVersion;

typedef void (*VersionListener)(const ShownVersion *version, gpointer data);

/* The versions of one key, or of all if `key` is empty; only those that hold at `as_of` if that is set. */
gboolean engine_show(const Job *job, GStrv key, Moment as_of, VersionListener listener, gpointer data,
                     GError **error);

/* `undone` gets the record of the run that was taken back. */
gboolean engine_undo(const Job *job, gboolean force, RunResult *undone, GError **error);

/* The job's newest runs, newest first. */
gboolean engine_log(const Job *job, gint64 most, ResultListener listener, gpointer data, GError **error);

/* Each as {job, run, rejected_at, reason, row}. */
gboolean engine_list_rejects(const Job *job, ObjectListener listener, gpointer data, GError **error);

/* A value as text; NULL for null. */
char *value_to_text(const json_t *value);

/* "region=7 id=19" */
char *key_to_text(const json_t *key);
