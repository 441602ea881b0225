/* Results, row by row, and what the driver tells of tables. */
#pragma once

#include "db/connection.h"
#include "model/table.h"

typedef struct Cursor Cursor;

/* The driver's name for the usual type of timestamps, long texts or long binary values; or NULL. */
char *db_type_name(Db *db, Kind kind);
/* `most` limits the rows, unless it is 0. */
Cursor *db_query(Db *db, const char *sql, gint64 most, GError **error);
/* The driver's list of tables, as the schema and the name; and of one table's indexes, as 0 if it is
   unique, the index, and a column. */
Cursor *db_list_tables(Db *db, GError **error);
Cursor *db_list_indexes(Db *db, const Table *table, GError **error);
/* Likewise the foreign keys that point at the table, as the other table, its column, and this one's. */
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
