#include "session/session.h"

#include "base/error.h"
#include "session/interrupt.h"

#include <string.h>

gboolean session_can(const Session *session, const char *fact)
{
    return dialect_can(session->dialect, fact);
}

gboolean session_needs(const Session *session, gboolean needed)
{
    return needed || (session->observer.recorder && session->observer.recorder->holds_back);
}

/* Shows the statement to the recorder, if there is one. */
static gboolean is_held_back(Session *session, const Statement *statement)
{
    Recorder *recorder = session->observer.recorder;
    return recorder && statement->parts[0] && !recorder->take(recorder, session, statement);
}

void session_stage(const Session *session, const char *name, gint64 done, gint64 total)
{
    if (session->observer.stage)
        session->observer.stage(name, done, total);
}

gboolean session_failed_with(const Session *session, const char *codes)
{
    return db_failed_with(session->db, dialect_fact(session->dialect, codes));
}

static const char *in_users_words(const Session *session, const char *message)
{
    for (guint i = 0; session->users_names && i < session->users_names->len; i++) {
        const Pair *pair = session->users_names->pdata[i];
        g_autofree char *name = g_regex_escape_string(pair->name, -1),
                        *pattern = g_strdup_printf("(?<!\\w)%s(?!\\w)", name);
        g_autoptr(GRegex) word =
            strstr(message, pair->name) ? g_regex_new(pattern, G_REGEX_RAW, 0, NULL) : NULL;
        if (word)
            message = writer_own(session->writer,
                                 g_regex_replace_literal(word, message, -1, 0, pair->value, 0, NULL), g_free);
    }
    return message;
}

static gboolean fail(Session *session, const Statement *statement, GError *cause, GError **error)
{
    session->worth_retrying = session_failed_with(session, "deadlock_codes");
    if (!interrupt_check(error))
        return FALSE;
    error_set(error, ERROR_FAILED, "%s failed: %s", statement->name, in_users_words(session, cause->message));
    if (session_failed_with(session, "denied_codes"))
        error_hint(error,
                   "`scdd check` names the privileges that the account lacks, and `scdd sql JOB --setup "
                   "--grant ACCOUNT` prints them all");
    if (session_failed_with(session, "lock_codes"))
        error_hint(
            error, "another session held a lock for longer than lock_timeout; try again, or raise it%s",
            g_str_has_prefix(statement->name, "delete_staged")
                ? ". With a primary key on staging, the delete does not wait for rows that are being written"
                : "");
    return FALSE;
}

/* A run that is to stop, or has failed, spends only a moment on a busy database. */
static gboolean may_wait_on(const Session *session, gint64 since)
{
    GTimeSpan allowed = session->job->lock_timeout;
    if (session->hurried || interrupt_is_due())
        allowed = MIN(allowed, G_TIME_SPAN_SECOND / 2);
    return session_failed_with(session, "busy_codes") && g_get_monotonic_time() - since < allowed;
}

/* Sends one part, again while the database is busy. `cursor` is NULL for a write. */
static gboolean send_part(Session *session, const Statement *statement, const char *sql, gint64 *rows,
                          Cursor **cursor, GError **error)
{
    gint64 since = g_get_monotonic_time();
    gint64 most = *dialect_piece(session->dialect, "top") || *dialect_piece(session->dialect, "limit")
        ? 0
        : statement->most;
    while (interrupt_check(error)) {
        g_autoptr(GError) cause = NULL;
        if (cursor ? (*cursor = db_query(session->db, sql, most, &cause)) != NULL
                   : db_execute(session->db, sql, rows, &cause))
            return TRUE;
        if (!may_wait_on(session, since))
            return fail(session, statement, cause, error);
        g_usleep(2000);
    }
    return FALSE;
}

static gboolean is_sendable(const Statement *statement, GError **error)
{
    if (statement->fault)
        g_propagate_error(error, g_error_copy(statement->fault));
    return !statement->fault;
}

static GTimeSpan time_observed;

/* A reader may send statements of its own, in any session, whose time is not the query's. */
static gint64 unobserved_time(void)
{
    return g_get_monotonic_time() - time_observed;
}

static void observe(const Session *session, const Statement *statement, gint64 started, gint64 rows)
{
    GTimeSpan spent = unobserved_time() - started;
    time_observed += spent;
    if (session->observer.statement && statement->parts[0])
        session->observer.statement(statement->name, (double)spent / G_TIME_SPAN_SECOND, rows);
}

gboolean session_write(Session *session, Statement *statement, gint64 *rows, GError **error)
{
    g_autoptr(Statement) owned = statement;
    gint64 started = unobserved_time(), written = 0;
    gboolean held = is_held_back(session, owned), sent = is_sendable(owned, error);
    for (GStrv part = owned->parts; sent && !held && *part; part++)
        sent = send_part(session, owned, *part, &written, NULL, error);
    observe(session, owned, started, written);
    if (rows)
        *rows = written;
    return sent;
}

gboolean session_do(Session *session, Statement *statement, GError **error)
{
    return session_write(session, statement, NULL, error);
}

struct Sending {
    Session *session;
    Statement *statement;
    Parameters *parameters;
    GThread *thread;
    gint64 rows;
};

/* It touches only the connection, since nothing else of a session is safe for threads. */
static gpointer write_in_background(gpointer data)
{
    Sending *sending = data;
    GError *cause = NULL;
    for (GStrv part = sending->statement->parts; *part && !cause; part++)
        if (sending->parameters)
            db_execute_for_each(sending->session->db, *part, sending->parameters, &sending->rows, &cause);
        else
            db_execute(sending->session->db, *part, &sending->rows, &cause);
    return cause;
}

Sending *session_start(Session *session, Statement *statement, Parameters *parameters, GError **error)
{
    g_autoptr(Statement) owned = statement;
    g_autoptr(Parameters) values = parameters;
    if (!is_sendable(owned, error) || !interrupt_check(error))
        return NULL;
    gboolean held = is_held_back(session, owned);
    Sending *sending = g_new(Sending, 1);
    *sending = (Sending){session, g_steal_pointer(&owned), g_steal_pointer(&values), NULL, 0};
    sending->thread = held ? NULL : g_thread_new("write", write_in_background, sending);
    return sending;
}

gboolean session_await(Sending *sending, gint64 *rows, GError **error)
{
    g_autofree Sending *owned = sending;
    g_autoptr(Statement) statement = owned->statement;
    gint64 started = unobserved_time();
    g_autoptr(GError) cause = owned->thread ? g_thread_join(owned->thread) : NULL;
    observe(owned->session, statement, started, *rows = owned->rows);
    g_clear_pointer(&owned->parameters, parameters_free);
    return !cause || fail(owned->session, statement, cause, error);
}

static gboolean read_rows(Session *session, const Statement *statement, RowReader reader, gpointer data,
                          gint64 *rows, GError **error)
{
    gint64 since = g_get_monotonic_time();
    for (;;) {
        g_autoptr(Cursor) cursor = NULL;
        if (!send_part(session, statement, statement->parts[0], NULL, &cursor, error))
            return FALSE;
        g_autoptr(GError) cause = NULL, stopped = NULL;
        /* Not every driver keeps to the limit that it was given. */
        for (gboolean wanted = TRUE; wanted && cursor_next(cursor, &cause); ++*rows)
            wanted = reader(cursor, data, &stopped) && *rows + 1 != statement->most;
        if (stopped) {
            g_propagate_error(error, g_steal_pointer(&stopped));
            return FALSE;
        }
        /* A driver that streams meets the lock only at the first row. */
        if (!cause || *rows || !may_wait_on(session, since))
            return !cause || fail(session, statement, cause, error);
    }
}

gboolean session_read(Session *session, Statement *statement, RowReader reader, gpointer data, GError **error)
{
    g_autoptr(Statement) owned = statement;
    gint64 started = unobserved_time(), rows = 0;
    gboolean held = is_held_back(session, owned);
    gboolean done = is_sendable(owned, error)
        && (!owned->parts[0] || held || read_rows(session, owned, reader, data, &rows, error));
    observe(session, owned, started, rows);
    return done;
}

static gboolean take_first(const Cursor *row, gpointer text, G_GNUC_UNUSED GError **error)
{
    *(char **)text = g_strdup(cursor_text(row, 0));
    return FALSE;
}

gboolean session_text(Session *session, Statement *statement, char **text, GError **error)
{
    *text = NULL;
    return session_read(session, statement, take_first, text, error);
}

gboolean session_number(Session *session, Statement *statement, gint64 *number, GError **error)
{
    g_autofree char *text = NULL;
    gboolean read = session_text(session, statement, &text, error);
    *number = text ? g_ascii_strtoll(text, NULL, 10) : 0;
    return read;
}

gboolean parse_database_time(const char *text, Micros *time, GError **error)
{
    Moment moment = {.micros = MICROS_MIN};
    if (text && !moment_parse_endless(text, &moment) && !g_str_has_prefix(text, "0000-"))
        return error_set(error, ERROR_REFUSED, "\"%s\" is not a time in the years 1 to 9999", text);
    *time = moment.micros;
    return TRUE;
}

gboolean session_time(Session *session, Statement *statement, Moment *time, GError **error)
{
    g_autofree char *text = NULL;
    if (!session_text(session, statement, &text, error))
        return FALSE;
    *time = (Moment){.set = text != NULL};
    return parse_database_time(text, &time->micros, error);
}

gboolean session_describe(Session *session, Statement *statement, Table *table, GError **error)
{
    g_autoptr(Statement) owned = statement;
    g_autoptr(Cursor) cursor = NULL;
    if (!is_sendable(owned, error))
        return FALSE;
    if (is_held_back(session, owned))
        return TRUE;
    if (!send_part(session, owned, owned->parts[0] ? owned->parts[0] : "", NULL, &cursor, error))
        return FALSE;
    cursor_describe(cursor, table);
    return TRUE;
}

gboolean session_has_row(Session *session, const char *table, const char *condition, gboolean *found,
                         GError **error)
{
    gint64 one = 0;
    gboolean read = session_number(
        session,
        sql_statement(session->writer, "any_row", "table", table, "condition", condition, "most", "1"), &one,
        error);
    *found = one != 0;
    return read;
}

gboolean session_begin(Session *session, const char *how, GError **error)
{
    Writer *writer = session->writer;
    const char *name = how && sql_has(writer, how) ? how : "begin";
    session->in_transaction =
        (sql_has(writer, "commit") || session_rehearses(session) || db_begin(session->db, error))
        && session_do(session, sql_plain(writer, name), error);
    return session->in_transaction;
}

gboolean session_begin_steady(Session *session, GError **error)
{
    return session_begin(
        session, sql_has(session->writer, "begin_snapshot") ? "begin_snapshot" : "begin_steady", error);
}

gboolean session_commit(Session *session, GError **error)
{
    if (!interrupt_check(error))
        return FALSE;
    interrupt_shield(TRUE);
    Writer *writer = session->writer;
    gboolean committed = session_needs(session, sql_has(writer, "commit"))
        ? session_do(session, sql_plain(writer, "commit"), error)
        : db_end(session->db, TRUE, error);
    interrupt_shield(FALSE);
    session->in_transaction = !committed;
    return committed;
}

void session_rollback(Session *session)
{
    if (!session->in_transaction)
        return;
    session->in_transaction = FALSE;
    gboolean worth_retrying = session->worth_retrying;
    interrupt_shield(TRUE);
    if (session_needs(session, sql_has(session->writer, "rollback")))
        session_do(session, sql_plain(session->writer, "rollback"), NULL);
    else
        db_end(session->db, FALSE, NULL);
    session->worth_retrying = worth_retrying;
}

gboolean session_attempt(Session *session, Statement *statement, gint64 *rows, gboolean *refused,
                         GError **error)
{
    Writer *writer = session->writer;
    g_autoptr(GError) cause = NULL;
    if (!session_do(session, sql_plain(writer, "savepoint"), error)) {
        statement_free(statement);
        return FALSE;
    }
    *refused = !session_write(session, statement, rows, &cause);
    if (*refused && !(interrupt_check(NULL) && session_failed_with(session, "value_codes"))) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return (!session_needs(session, *refused)
            || session_do(session, sql_plain(writer, "back_to_savepoint"), error))
        && session_do(session, sql_plain(writer, "release_savepoint"), error);
}

gboolean session_blame_job(const Session *session, const char *what, GError **error)
{
    if (!error || !*error || !interrupt_check(NULL) || session->worth_retrying
        || session_failed_with(session, "system_codes"))
        return FALSE;
    g_autoptr(GError) cause = g_steal_pointer(error);
    const char *reason = strstr(cause->message, " failed: ");
    return error_set(error, ERROR_WRONG, "%s: %s", what,
                     reason ? reason + strlen(" failed: ") : cause->message);
}
