#include "db/driver.h"

#include "base/error.h"
#include "db/cancel.h"

#include <string.h>

static char *read_diagnostic(Db *db, SQLSMALLINT type, SQLHANDLE handle, SQLSMALLINT record, char *state,
                             SQLINTEGER *code)
{
    enum { LONGEST = 2048 };
    SQLCHAR narrow[LONGEST] = "";
    SQLSMALLINT length;
    if (!SQL_SUCCEEDED(SQLGetDiagRec(type, handle, record, (SQLCHAR *)state, code, narrow, LONGEST, &length)))
        return NULL;
    SQLWCHAR wide[LONGEST] = {0}, wide_state[SQL_SQLSTATE_SIZE + 1];
    if (db->wide
        && SQL_SUCCEEDED(SQLGetDiagRecW(type, handle, record, wide_state, code, wide, LONGEST, &length)))
        return g_utf16_to_utf8(wide, -1, NULL, NULL, NULL);
    return g_strdup((char *)narrow);
}

/* Each layer that a message passed puts its name in front: "[unixODBC][ma-3.1.15]". */
static const char *past_vendor_tags(const char *message)
{
    while (*message == '[' && strchr(message, ']'))
        message = strchr(message, ']') + 1;
    return message;
}

gboolean db_fail(Db *db, SQLSMALLINT type, SQLHANDLE handle, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    *db->state = '\0';
    db->native_code = 0;
    char state[sizeof db->state];
    SQLINTEGER code;
    for (SQLSMALLINT record = 1; record <= 8; record++) {
        g_autofree char *message = read_diagnostic(db, type, handle, record, state, &code);
        if (!message)
            break;
        g_string_assign(text, past_vendor_tags(g_strstrip(message)));
        g_strlcpy(db->state, state, sizeof db->state);
        db->native_code = code;
        /* Warnings may stand before the error. MariaDB gives some errors the state of a warning. */
        if (!g_str_has_prefix(state, "01") && !g_str_has_prefix(state, "00"))
            break;
    }
    g_string_replace(text, ";\nError while executing the query", "", 0);
    if (db->password && *db->password)
        g_string_replace(text, db->password, "***", 0);
    if (g_atomic_int_get(&db->severed)) {
        g_strlcpy(db->state, "08S01", sizeof db->state);
        g_string_assign(text, "the server does not answer");
    }
    return error_set(error, ERROR_FAILED, "%s", text->len ? text->str : "the driver gave no reason");
}

gboolean db_send(Db *db, SQLHSTMT statement, const char *sql, GError **error)
{
    g_autofree gunichar2 *wide = db->wide ? g_utf8_to_utf16(sql, -1, NULL, NULL, NULL) : NULL;
    if (db->wide && !wide)
        return error_set(error, ERROR_FAILED,
                         "the statement holds bytes that are no UTF-8, which this driver would garble");
    int outcome;
    WAITING(db, outcome,
            wide ? SQLExecDirectW(statement, wide, SQL_NTS)
                 : SQLExecDirect(statement, (SQLCHAR *)sql, SQL_NTS));
    /* SQL_NO_DATA is a write that matched no row. */
    return SQL_SUCCEEDED(outcome) || outcome == SQL_NO_DATA || db_fail(db, SQL_HANDLE_STMT, statement, error);
}

SQLHSTMT db_take_statement(Db *db, GError **error)
{
    SQLHSTMT statement = NULL;
    if (!SQL_SUCCEEDED(SQLAllocHandle(SQL_HANDLE_STMT, db->link, &statement))) {
        db_fail(db, SQL_HANDLE_DBC, db->link, error);
        return NULL;
    }
    db_watch_statement(statement, TRUE);
    return statement;
}

void db_release_statement(SQLHSTMT statement)
{
    db_watch_statement(statement, FALSE);
    SQLFreeHandle(SQL_HANDLE_STMT, statement);
}
