/* A connection through ODBC. Text goes in and comes out as UTF-8. */
#pragma once

#include "model/table.h"

typedef struct Db Db;
typedef struct Cursor Cursor;

/* The driver that a connection string leads to, through its DSN if need be: its name and its library. */
char *db_driver_of(const char *odbc);

/* `wide` is for drivers that spoil UTF-8 and must be spoken to in UTF-16. */
Db *db_connect(const char *odbc, gboolean wide, GError **error);
void db_close(Db *db);

/* The server's product name and version, as its driver tells them. */
char *db_product(Db *db);

/* The character that quotes names; empty if there is none. */
char *db_name_quote(Db *db);

/* The driver's name for the usual type of timestamps, long texts or long binary values; or NULL. */
char *db_type_name(Db *db, Kind kind);

/* Whether the statement can be prepared. It is not executed. */
gboolean db_accepts(Db *db, const char *sql);

/* Results then tell their types' names, and floating-point values are fetched as such, since their text
   may lose digits. */
void db_treat_as_unknown(Db *db);

/* `rows`, which may be NULL, gets the number of rows written. */
gboolean db_execute(Db *db, const char *sql, gint64 *rows, GError **error);

/* `most` limits the rows, unless it is 0. */
Cursor *db_query(Db *db, const char *sql, gint64 most, GError **error);

/* The driver's list of tables, as the schema and the name; and of one table's indexes, as 0 if it is
   unique, the index, and a column. */
Cursor *db_list_tables(Db *db, GError **error);
Cursor *db_list_indexes(Db *db, const Table *table, GError **error);

/* Likewise the names of the tables with a foreign key that points at this one. */
Cursor *db_list_referrers(Db *db, const Table *table, GError **error);

/* FALSE at the end, and on an error. */
gboolean cursor_next(Cursor *cursor, GError **error);
guint cursor_width(const Cursor *cursor);

/* NULL for NULL. Valid until the next row. */
const char *cursor_text(const Cursor *cursor, guint column);
gsize cursor_length(const Cursor *cursor, guint column);

/* 0 for NULL. */
gint64 cursor_number(const Cursor *cursor, guint column);

/* Adds the result's columns to the table, as well as the driver can describe them. */
void cursor_describe(const Cursor *cursor, Table *table);
void cursor_close(Cursor *cursor);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Cursor, cursor_close)

/* Transactions through the driver, for dialects that have no statements for them. */
gboolean db_begin(Db *db, GError **error);
gboolean db_end(Db *db, gboolean commit, GError **error);

/* Whether the last error's SQLSTATE or native code is among the words of `codes`, which may be NULL. */
gboolean db_failed_with(const Db *db, const char *codes);

/* For another thread: cancels the statement under way. It may block. */
void db_cancel_all(void);

/* For another thread: cuts every connection's sockets, which frees a call that waits for a frozen server. */
void db_sever_all(void);
