#include "session/connect.h"

#include "base/error.h"
#include "base/odbc_string.h"
#include "base/text.h"
#include "session/interrupt.h"
#include "session/second_look.h"

#include <string.h>

#define LOGIN_PATIENCE (30 * G_TIME_SPAN_SECOND)

static void add_defaults(char **odbc, const char *defaults)
{
    g_auto(GStrv) settings = g_strsplit(defaults ? defaults : "", ";", -1);
    for (GStrv setting = settings; *setting; setting++) {
        g_auto(GStrv) pair = g_strsplit(*setting, "=", 2);
        g_autofree char *given = pair[0] && pair[1] ? odbc_string_get(*odbc, pair[0]) : g_strdup("");
        if (given)
            continue;
        g_autofree char *before = *odbc;
        *odbc = odbc_string_set(before, pair[0], pair[1]);
    }
}

static char *with_password(const Connection *connection, GError **error)
{
    if (!connection->password_file)
        return g_strdup(connection->odbc);
    g_autofree char *password = NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_get_contents(connection->password_file, &password, NULL, &cause)) {
        error_set(error, ERROR_WRONG, "connection %s: password_file: %s", connection->name, cause->message);
        return NULL;
    }
    password[strcspn(password, "\r\n")] = '\0';
    return odbc_string_set(connection->odbc, "PWD", after_byte_order_mark(password));
}

static gboolean connect_by_driver(Session *session, const Connection *connection, SessionUse use,
                                  Login *login, GError **error)
{
    g_autofree char *driver = db_driver_of(connection->odbc);
    g_autofree char *family = dialect_recognise("drivers", driver);
    g_autoptr(Dialect) dialect = dialect_load(family, connection->dialect_dir, error);
    g_autofree char *odbc = dialect ? with_password(connection, error) : NULL;
    if (!odbc)
        return FALSE;
    if (use == FOR_STREAMING)
        add_defaults(&odbc, dialect_fact(dialect, "streaming_defaults"));
    add_defaults(&odbc, dialect_fact(dialect, "connect_defaults"));
    const char *wide = dialect_fact(dialect, "wide_drivers");
    gint64 started = g_get_monotonic_time();
    *login = (Login){g_steal_pointer(&odbc), wide && strstr(driver, wide), 0};
    session->db = db_connect(login->odbc, login->wide, LOGIN_PATIENCE, error);
    login->took = g_get_monotonic_time() - started;
    if (session->db)
        return TRUE;
    g_prefix_error(error, "cannot connect to %s: ", connection->name);
    g_autofree char *password = odbc_string_get(login->odbc, "PWD");
    if (password && (*password == ' ' || g_str_has_suffix(password, " ")))
        return error_hint(error,
                          "the password starts or ends with a space, which some drivers drop; remove it from "
                          "the file, or change the password");
    return error_hint(
        error,
        "check that the database is there and that `odbc` is right; `odbcinst -q -d` lists the drivers");
}

static gboolean choose_dialect(Session *session, const Connection *connection, GError **error)
{
    g_autofree char *product = db_product(session->db);
    g_autofree char *recognised = dialect_recognise("products", product);
    session->dialect =
        dialect_load(connection->dialect ? connection->dialect : recognised, connection->dialect_dir, error);
    if (!session->dialect)
        return FALSE;
    session->writer = writer_new(session->dialect);
    if (session_can(session, "has_later_results"))
        db_read_later_results(session->db);
    if (!dialect_fact(session->dialect, "name_quotes")) {
        g_autofree char *quote = db_name_quote(session->db);
        writer_set_name_quote(session->writer, quote);
    }
    return TRUE;
}

static void take_type_name(const Session *session, const char *piece, Kind kind)
{
    g_autofree char *name = db_type_name(session->db, kind);
    if (name)
        dialect_set_piece(session->dialect, piece, name);
}

static void settle_choice(const Session *session, const char *choice)
{
    g_auto(GStrv) spellings = dialect_spellings(session->dialect, choice);
    const char *trial = dialect_trial(session->dialect, choice);
    for (GStrv spelling = spellings; trial && *spelling; spelling++) {
        dialect_set_piece(session->dialect, choice, *spelling);
        dialect_set_piece(session->dialect, "trial", trial);
        if (db_accepts(session->db, sql_piece(session->writer, "trial", "t", "1")))
            return;
    }
    dialect_set_piece(session->dialect, choice, spellings[0] ? spellings[0] : "");
}

/* An engine that has no dialect is asked how it spells what plain SQL leaves open. */
static void get_to_know(const Session *session)
{
    g_autoptr(GList) choices = dialect_choices(session->dialect);
    if (!choices)
        return;
    db_treat_as_unknown(session->db);
    take_type_name(session, "driver_timestamp", KIND_TIMESTAMP);
    take_type_name(session, "driver_long_text", KIND_TEXT);
    take_type_name(session, "driver_long_binary", KIND_BINARY);
    writer_define(session->writer, "name", "t");
    writer_define(session->writer, "type", sql_word(session->writer, "integer_type"));
    for (const GList *choice = choices; choice; choice = choice->next)
        settle_choice(session, choice->data);
}

static gboolean set_up(Session *session, GError **error)
{
    Writer *writer = session->writer;
    GTimeSpan wait = CLAMP(session->job->lock_timeout, 1000, 20 * G_TIME_SPAN_DAY);
    get_to_know(session);
    const char *zone = g_time_zone_get_identifier(session->job->timezone);
    writer_define(writer, "zone", sql_text(writer, zone));
    writer_define(writer, "lock_milliseconds", sql_number(writer, wait / 1000));
    writer_define(writer, "lock_seconds",
                  sql_number(writer, (wait + G_TIME_SPAN_SECOND - 1) / G_TIME_SPAN_SECOND));
    if (!session_do(session, sql_plain(writer, "set_up_session"), error))
        return FALSE;
    session->knows_zone = g_str_equal(zone, "UTC");
    if (session->knows_zone || !sql_has(writer, "set_time_zone"))
        return TRUE;
    /* A dialect that can shift times by itself does not depend on the server for it. */
    gboolean optional = dialect_piece(session->dialect, "shift_zone") != NULL;
    session->knows_zone = session_do(session, sql_plain(writer, "set_time_zone"), optional ? NULL : error);
    return session->knows_zone || optional;
}

Session *session_open(const Job *job, const Connection *connection, SessionUse use, const Observer *observer,
                      GError **error)
{
    g_autoptr(Session) session = g_new0(Session, 1);
    session->job = job;
    session->observer = observer ? *observer : (Observer){0};
    g_autoptr(GError) cause = NULL;
    Login login = {0};
    gboolean opened = connect_by_driver(session, connection, use, &login, &cause)
        && choose_dialect(session, connection, &cause)
        && take_second_look(session, connection->name, &login, &cause) && set_up(session, &cause);
    g_free((char *)login.odbc);
    if (opened)
        return g_steal_pointer(&session);
    if (interrupt_check(error))
        g_propagate_error(error, g_steal_pointer(&cause));
    return NULL;
}

void session_close(Session *session)
{
    session_rollback(session);
    g_clear_pointer(&session->watch, alarm_stop);
    g_clear_pointer(&session->db, db_close);
    g_clear_pointer(&session->writer, writer_free);
    g_clear_pointer(&session->dialect, dialect_free);
    g_free(session);
}
