/* SQL for one column, whatever table it is in. An `owner` is a table's alias, or NULL. */
#pragma once

#include "sqlgen/writer.h"

/* A user's column is "c_NAME" in scdd's tables, so it can have any name; in an order it is "o_NAME". */
char *work_column_name(char prefix, const char *name);
const char *work_column(Writer *writer, const char *owner, const Column *column);
const char *order_column(Writer *writer, const char *owner, const Column *column);
const char *column_type(Writer *writer, const Column *column);
const char *null_like(Writer *writer, const Column *column);
/* The piece of that name for the column's kind. */
const char *for_kind(Writer *writer, const char *piece, const Column *column, const char *value);
/* The name of the piece that reads the column as a time or a number. Padded text is read like any other. */
const char *piece_reading(Writer *writer, const char *piece, const Column *column);
const char *same_value(Writer *writer, const Column *column, const char *one, const char *other);
/* same_value, where `stored` names the column itself and so is known to have its character set. */
const char *same_as_stored(Writer *writer, const Column *column, const char *stored, const char *other);
/* 1 for true, 0 for false, -1 for neither. */
int truth_of(const char *value, gboolean spelt_out);
gboolean is_number(const char *value);
/* A value from the job file as a literal for the column; NULL if it cannot hold it. */
const char *literal_for(Writer *writer, const Column *column, const char *value);
/* The least step between two values of a column of times. */
GTimeSpan tick_of_column(const Writer *writer, const Column *column);
/* A column that the setting names, or an error that says so. `table_name` is for that error. */
const Column *find_named_column(const Table *table, const char *table_name, const char *setting,
                                const char *name, GError **error);
/* Adds a column of a type that scdd chose. */
Column *design_column(Writer *writer, Table *table, const char *name, const char *type);
