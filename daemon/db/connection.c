#include "db/connection.h"

#include "base/alarm.h"
#include "base/odbc_string.h"
#include "db/cancel.h"
#include "db/driver.h"

#include <odbcinst.h>
#include <string.h>

static char *profile_value(const char *section, const char *key, const char *file)
{
    char value[1024] = "";
    SQLGetPrivateProfileString(section, key, "", value, sizeof value, file);
    return g_strdup(value);
}

char *db_driver_of(const char *odbc)
{
    g_autofree char *driver = odbc_string_get(odbc, "DRIVER");
    g_autofree char *dsn = odbc_string_get(odbc, "DSN");
    if (!driver)
        driver = dsn ? profile_value(dsn, "Driver", "odbc.ini") : g_strdup("");
    g_autofree char *library = *driver ? profile_value(driver, "Driver", "odbcinst.ini") : g_strdup("");
    g_autofree char *driver_name = g_path_get_basename(driver);
    g_autofree char *library_name = g_path_get_basename(library);
    return g_strjoin(" ", driver_name, library_name, NULL);
}

gboolean db_failed_with(const Db *db, const char *codes)
{
    if (!codes || !*db->state)
        return FALSE;
    g_auto(GStrv) words = g_strsplit(codes, " ", -1);
    g_autofree char *native = g_strdup_printf("%d", (int)db->native_code);
    return g_strv_contains((const char *const *)words, db->state)
        || g_strv_contains((const char *const *)words, native);
}

static SQLRETURN open_link(Db *db, const char *odbc)
{
    if (!db->wide)
        return SQLDriverConnect(db->link, NULL, (SQLCHAR *)odbc, SQL_NTS, NULL, 0, NULL, SQL_DRIVER_NOPROMPT);
    g_autofree gunichar2 *wide = g_utf8_to_utf16(odbc, -1, NULL, NULL, NULL);
    return SQLDriverConnectW(db->link, NULL, wide, SQL_NTS, NULL, 0, NULL, SQL_DRIVER_NOPROMPT);
}

static GTimeSpan give_up_on_link(gpointer data)
{
    Db *db = data;
    Sockets opened = sockets_since(&db->sockets);
    g_atomic_int_set(&db->severed, TRUE);
    sockets_sever(&opened);
    /* The driver may try another address. */
    return G_TIME_SPAN_SECOND / 10;
}

/* One at a time, since a connection's sockets are known only as those that appear meanwhile. */
static gboolean open_link_within(Db *db, const char *odbc, GTimeSpan patience)
{
    static GMutex connecting;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&connecting);
    db->sockets = sockets_since(NULL);
    Alarm *limit = alarm_start(patience, give_up_on_link, db);
    SQLRETURN outcome = open_link(db, odbc);
    alarm_stop(limit);
    db->sockets = sockets_since(&db->sockets);
    sockets_keep_alive(&db->sockets);
    return SQL_SUCCEEDED(outcome);
}

Db *db_connect(const char *odbc, gboolean wide, GTimeSpan patience, GError **error)
{
    db_note_own_sockets();
    Db *db = g_new0(Db, 1);
    db->wide = wide;
    db->password = odbc_string_get(odbc, "PWD");
    if (!db->password)
        db->password = odbc_string_get(odbc, "PASSWORD");
    SQLAllocHandle(SQL_HANDLE_ENV, SQL_NULL_HANDLE, &db->environment);
    SQLSetEnvAttr(db->environment, SQL_ATTR_ODBC_VERSION, (SQLPOINTER)SQL_OV_ODBC3, 0);
    SQLAllocHandle(SQL_HANDLE_DBC, db->environment, &db->link);
    if (open_link_within(db, odbc, patience))
        return db;
    db_fail(db, SQL_HANDLE_DBC, db->link, error);
    db_close(db);
    return NULL;
}

void db_close(Db *db)
{
    SQLDisconnect(db->link);
    SQLFreeHandle(SQL_HANDLE_DBC, db->link);
    SQLFreeHandle(SQL_HANDLE_ENV, db->environment);
    g_free(db->password);
    g_free(db);
}

static char *info_text(Db *db, SQLUSMALLINT what)
{
    char text[256] = "";
    SQLGetInfo(db->link, what, text, sizeof text, NULL);
    return g_strstrip(g_strdup(text));
}

char *db_product(Db *db)
{
    g_autofree char *name = info_text(db, SQL_DBMS_NAME);
    g_autofree char *version = info_text(db, SQL_DBMS_VER);
    return g_strjoin(" ", name, version, NULL);
}

char *db_name_quote(Db *db)
{
    return info_text(db, SQL_IDENTIFIER_QUOTE_CHAR);
}

gboolean db_execute(Db *db, const char *sql, gint64 *rows, GError **error)
{
    SQLHSTMT statement = db_take_statement(db, error);
    if (!statement)
        return FALSE;
    gboolean sent = db_send(db, statement, sql, error);
    SQLLEN written = 0;
    if (sent)
        SQLRowCount(statement, &written);
    if (rows)
        *rows = MAX(written, 0);
    for (int outcome = SQL_SUCCESS; sent && db->reads_later_results && outcome != SQL_NO_DATA;) {
        WAITING(db, outcome, SQLMoreResults(statement));
        sent = SQL_SUCCEEDED(outcome) || outcome == SQL_NO_DATA
            || db_fail(db, SQL_HANDLE_STMT, statement, error);
    }
    db_release_statement(statement);
    return sent;
}

gboolean db_accepts(Db *db, const char *sql)
{
    SQLHSTMT statement = db_take_statement(db, NULL);
    gboolean accepted = statement && SQL_SUCCEEDED(SQLPrepare(statement, (SQLCHAR *)sql, SQL_NTS));
    if (statement)
        db_release_statement(statement);
    return accepted;
}

void db_treat_as_unknown(Db *db)
{
    db->unknown = TRUE;
}

void db_read_later_results(Db *db)
{
    db->reads_later_results = TRUE;
}

static gboolean set_autocommit(Db *db, SQLPOINTER mode, GError **error)
{
    return SQL_SUCCEEDED(SQLSetConnectAttr(db->link, SQL_ATTR_AUTOCOMMIT, mode, 0))
        || db_fail(db, SQL_HANDLE_DBC, db->link, error);
}

gboolean db_begin(Db *db, GError **error)
{
    return set_autocommit(db, (SQLPOINTER)SQL_AUTOCOMMIT_OFF, error);
}

gboolean db_end(Db *db, gboolean commit, GError **error)
{
    if (!SQL_SUCCEEDED(SQLEndTran(SQL_HANDLE_DBC, db->link, commit ? SQL_COMMIT : SQL_ROLLBACK)))
        return db_fail(db, SQL_HANDLE_DBC, db->link, error);
    return set_autocommit(db, (SQLPOINTER)SQL_AUTOCOMMIT_ON, error);
}

gint db_call_under_way(Db *db)
{
    gint calls = g_atomic_int_get(&db->calls);
    return calls % 2 ? calls : 0;
}

GTimeSpan db_sever(gpointer db)
{
    g_atomic_int_set(&((Db *)db)->severed, TRUE);
    sockets_sever(&((Db *)db)->sockets);
    return 0;
}

gboolean db_has_port(const Db *db, gint64 port)
{
    return sockets_have_port(&db->sockets, port);
}
