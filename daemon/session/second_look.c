#include "session/second_look.h"

#include "base/error.h"

#define LOOK_EVERY (10 * G_TIME_SPAN_SECOND)
#define SILENCE (-1)
#define NO_VERDICT (-2)

/* The first number of the query's answer; SILENCE if the server does not answer in time, NO_VERDICT if it
 * refuses. */
static gint64 ask_anew(const Login *login, const char *query, GTimeSpan patience)
{
    gint64 started = g_get_monotonic_time(), answer = NO_VERDICT;
    Db *db = db_connect(login->odbc, login->wide, patience, NULL);
    Alarm *limit = db ? alarm_start(patience, db_sever, db) : NULL;
    Cursor *cursor = db ? db_query(db, query, 0, NULL) : NULL;
    if (cursor && cursor_next(cursor, NULL))
        answer = cursor_number(cursor, 0);
    g_clear_pointer(&cursor, cursor_close);
    g_clear_pointer(&limit, alarm_stop);
    g_clear_pointer(&db, db_close);
    return answer == NO_VERDICT && g_get_monotonic_time() - started >= patience ? SILENCE : answer;
}

typedef struct {
    Db *db;
    Login login;
    const char *is_busy; /* the query */
    gboolean minds_silence;
    gint call, strikes;
} Watch;

/* A slow statement is told from a lost one by whether the server still works on it. */
static GTimeSpan look_again(gpointer data)
{
    Watch *watch = data;
    gint call = db_call_under_way(watch->db);
    gint64 busy =
        call && call == watch->call ? ask_anew(&watch->login, watch->is_busy, LOOK_EVERY) : NO_VERDICT;
    gboolean lost =
        (!busy || (busy == SILENCE && watch->minds_silence)) && db_call_under_way(watch->db) == call;
    watch->call = call;
    watch->strikes = lost ? watch->strikes + 1 : 0;
    if (watch->strikes == 2)
        return db_sever(watch->db);
    return busy > 0 ? 3 * LOOK_EVERY : lost ? LOOK_EVERY / 2 : LOOK_EVERY;
}

typedef struct {
    Writer *writer;
    gint64 id, client_port;
    const char *server;
} Identity;

static gboolean take_identity(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Identity *identity = data;
    *identity = (Identity){identity->writer, cursor_number(row, 0), cursor_number(row, 2),
                           sql_text(identity->writer, cursor_text(row, 1))};
    return FALSE;
}

gboolean take_second_look(Session *session, const char *name, const Login *login, GError **error)
{
    Writer *writer = session->writer;
    Identity first = {.writer = writer}, again = first;
    if (!session_read(session, sql_plain(writer, "identify_session"), take_identity, &first, error))
        return FALSE;
    if (!first.server)
        return TRUE;
    /* A server that sees this very socket has nothing in between. A pool that is full keeps the second
     * connection waiting. */
    gboolean may_be_pooled =
        session_can(session, "may_be_pooled") && !db_has_port(session->db, first.client_port);
    gint64 same = !may_be_pooled
        ? 0
        : ask_anew(login,
                   sql_inline(writer,
                              sql_statement(writer, "is_same_session", "id", number_text(first.id).text,
                                            "server", first.server)),
                   G_TIME_SPAN_SECOND / 4 + 4 * login->took);
    if (may_be_pooled
        && !session_read(session, sql_plain(writer, "identify_session"), take_identity, &again, error))
        return FALSE;
    if (same > 0 || (may_be_pooled && again.id != first.id)) {
        error_set(error, ERROR_WRONG,
                  "connection %s goes through a pooler in transaction mode, such as PgBouncer, which would "
                  "hand scdd's lock and work tables to other clients",
                  name);
        return error_hint(
            error,
            "scdd needs a session of its own: use a pool in session mode, or connect to the server itself");
    }
    Watch watch = {session->db,
                   {sql_format(writer, "%s", login->odbc), login->wide, 0},
                   sql_inline(writer,
                              sql_statement(writer, "session_is_busy", "id", number_text(first.id).text,
                                            "server", first.server)),
                   same != SILENCE,
                   0,
                   0};
    session->watch = alarm_start(LOOK_EVERY, look_again, writer_copy(writer, &watch));
    return TRUE;
}
