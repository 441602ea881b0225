/* Calls to the driver that a connection and its cursors share. */
#pragma once

#include "db/connection.h"
#include "db/sockets.h"

#include <sql.h>
#include <sqlext.h>

struct Db {
    SQLHENV environment;
    SQLHDBC link;
    gboolean wide;
    gboolean unknown;
    gboolean reads_later_results;
    char *password; /* kept only to be struck from the driver's messages */
    char state[SQL_SQLSTATE_SIZE + 1];
    SQLINTEGER native_code;
    Sockets sockets;
    gint severed;
    gint calls; /* counts the start and the end of each call that waits for the server */
};

/* Makes a call that waits for the server, so that another thread can see it wait. */
#define WAITING(db, outcome, call)                                                                           \
    (g_atomic_int_inc(&(db)->calls), (outcome) = (call), g_atomic_int_inc(&(db)->calls))

/* Turns the handle's diagnostics into an error, and returns FALSE. */
gboolean db_fail(Db *db, SQLSMALLINT type, SQLHANDLE handle, GError **error);

/* A statement handle that db_cancel_all can reach, until it is released. */
SQLHSTMT db_take_statement(Db *db, GError **error);
void db_release_statement(SQLHSTMT statement);

gboolean db_send(Db *db, SQLHSTMT statement, const char *sql, GError **error);
