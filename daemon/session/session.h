/* A connection and its dialect. Every function that is given a statement frees it. */
#pragma once

#include "base/alarm.h"
#include "db/cursor.h"
#include "db/parameters.h"
#include "model/job.h"
#include "model/run_options.h"
#include "sqlgen/writer.h"

typedef struct Session {
    const Job *job;
    Db *db;
    Dialect *dialect;
    Writer *writer;
    Observer observer;
    Alarm *watch; /* see second_look.h */
    const GPtrArray
        *users_names; /* of Pair, or NULL: for the engine's errors, scdd's names and those that users know */
    gboolean in_transaction;
    gboolean hurried;        /* it has only a failure left to record */
    gboolean knows_zone;     /* the server can convert to the job's time zone */
    gboolean worth_retrying; /* the last failure, such as a deadlock, may not happen again */
} Session;

/* Is shown each statement. While it holds back, a statement that it does not let through is not sent, and
   answers with no rows. That is how `scdd sql` plays a run. */
struct Recorder {
    gboolean (*take)(Recorder *recorder, Session *session, const Statement *statement);
    gboolean holds_back;
};

/* Whether a step that depends on the data is taken. A session that holds back takes them all. */
gboolean session_needs(const Session *session, gboolean needed);
#define session_rehearses(session) session_needs(session, FALSE)

void session_stage(const Session *session, const char *name, gint64 done, gint64 total);

gboolean session_can(const Session *session, const char *fact);
/* Whether the last error is among those that this fact of the dialect lists. */
gboolean session_failed_with(const Session *session, const char *codes);

/* `rows`, which may be NULL, gets the number that the statement's last part wrote. */
gboolean session_write(Session *session, Statement *statement, gint64 *rows, GError **error);
gboolean session_do(Session *session, Statement *statement, GError **error);

/* A write that goes on in the background. The session takes no other statement until it has been awaited.
 * `parameters` may be NULL, and are freed. */
typedef struct Sending Sending;
Sending *session_start(Session *session, Statement *statement, Parameters *parameters, GError **error);
gboolean session_await(Sending *sending, gint64 *rows, GError **error);

/* Returning FALSE stops the reading, with or without an error. No other statement may be sent meanwhile. */
typedef gboolean (*RowReader)(const Cursor *row, gpointer data, GError **error);
gboolean session_read(Session *session, Statement *statement, RowReader reader, gpointer data,
                      GError **error);

/* The first row's first value: NULL, or 0, if there is none. */
gboolean session_text(Session *session, Statement *statement, char **text, GError **error);
gboolean session_number(Session *session, Statement *statement, gint64 *number, GError **error);
gboolean session_time(Session *session, Statement *statement, Moment *time, GError **error);

/* Adds the columns of the statement's result to the table. */
gboolean session_describe(Session *session, Statement *statement, Table *table, GError **error);

/* `how` names the statement, for a dialect that has it: "begin_snapshot" or "begin_reading". */
gboolean session_begin(Session *session, const char *how, GError **error);
/* A transaction in which every read sees the same state. */
gboolean session_begin_steady(Session *session, GError **error);
gboolean session_commit(Session *session, GError **error);
void session_rollback(Session *session);

/* An error of a statement that holds the users' SQL is the job file's, unless it is the system's. */
gboolean session_blame_job(const Session *session, const char *what, GError **error);

/* Reads a time as `time_text` writes it. NULL is MICROS_MIN. */
gboolean parse_database_time(const char *text, Micros *time, GError **error);
/* Whether the table, as `d`, has a row that meets the condition. */
gboolean session_has_row(Session *session, const char *table, const char *condition, gboolean *found,
                         GError **error);
/* Sends a write that may be given a value which a column's type refuses. Then `refused` is set, nothing is
 * written, and the transaction goes on. */
gboolean session_attempt(Session *session, Statement *statement, gint64 *rows, gboolean *refused,
                         GError **error);
