/* The kinds of value that a field may have, each with the C type that it fills. */
#pragma once

#include "config/field.h"

/* text_types.c */
extern const FieldType type_name;        /* char *: of a table or a column */
extern const FieldType type_table;       /* char *: the name of a table */
extern const FieldType type_values;      /* GPtrArray of values of a column, NULL among them */
extern const FieldType type_value_pairs; /* GPtrArray of Pair, with such values */
extern const FieldType type_command;     /* GStrv: a program and its arguments */
extern const FieldType type_names;       /* GStrv */
extern const FieldType type_literal;     /* char *: a value of a column, which may be empty */
extern const FieldType type_literals;    /* GStrv */
extern const FieldType type_name_pairs;  /* GPtrArray of Pair */
extern const FieldType type_sql_pairs;   /* likewise */
extern const FieldType type_path;        /* char *: absolute */
extern const FieldType type_odbc;        /* char * */
extern const FieldType type_connection;  /* const Connection * */

/* number_types.c */
extern const FieldType type_boolean;  /* gboolean */
extern const FieldType type_choice;   /* an enum */
extern const FieldType type_integer;  /* gint64 */
extern const FieldType type_limit;    /* Limit */
extern const FieldType type_duration; /* GTimeSpan */
extern const FieldType type_moment;   /* Moment */
extern const FieldType type_overlap;  /* the whole Source */
extern const FieldType type_trigger;  /* the whole Schedule; the field's `least` is its kind */

/* sql_type.c */
extern const FieldType type_sql; /* char * */

/* zone_type.c */
extern const FieldType type_zone; /* GTimeZone * */

/* Text that was copied from a web page has these, and nobody can see them. Returns FALSE. */
#define NBSP "\u00A0"
