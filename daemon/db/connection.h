/* A connection through ODBC. Text goes in and comes out as UTF-8. */
#pragma once

#include <glib.h>

typedef struct Db Db;

/* The driver that a connection string leads to, through its DSN if need be: its name and its library. */
char *db_driver_of(const char *odbc);

/* `wide` is for drivers that spoil UTF-8 and must be spoken to in UTF-16. */
Db *db_connect(const char *odbc, gboolean wide, GTimeSpan patience, GError **error);
void db_close(Db *db);

/* The server's product name and version, as its driver tells them. */
char *db_product(Db *db);

/* The character that quotes names; empty if there is none. */
char *db_name_quote(Db *db);

/* Whether the statement can be prepared. It is not executed. */
gboolean db_accepts(Db *db, const char *sql);

/* Results then tell their types' names, and floating-point values are fetched as such, since their text
   may lose digits. */
void db_treat_as_unknown(Db *db);

/* `rows`, which may be NULL, gets the number of rows written. */
gboolean db_execute(Db *db, const char *sql, gint64 *rows, GError **error);

/* Transactions through the driver, for dialects that have no statements for them. */
gboolean db_begin(Db *db, GError **error);
gboolean db_end(Db *db, gboolean commit, GError **error);

/* Whether the last error's SQLSTATE or native code is among the words of `codes`, which may be NULL. */
gboolean db_failed_with(const Db *db, const char *codes);
/* For another thread: a number for the call that waits for the server, or 0 if none does. */
gint db_call_under_way(Db *db);
/* For another thread, as an AlarmFunction: cuts the connection, which frees a call that waits. */
GTimeSpan db_sever(gpointer db);
gboolean db_has_port(const Db *db, gint64 port);
/* For an engine where a trigger's error may come as a later result of the statement. */
void db_read_later_results(Db *db);
