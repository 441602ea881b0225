/* Values of the database, for messages and JSON. */
#pragma once

#include "store/dimension.h"

json_t *value_to_json(const Column *column, const char *text);
json_t *key_to_json(const Layout *layout, const Cursor *row, guint first_column);
/* NULL for null. */
char *value_to_text(const json_t *value);
/* "region=7 id=19" */
char *key_to_text(const json_t *key);
/* Selects the first keys of a work table whose column has that value. */
Statement *keys_where(const Layout *layout, const char *table, const char *column, gint64 value, gint64 most);
/* "id=7, id=19": the first few keys in the statement's result. NULL on an error. */
const char *name_keys(const Dimension *dim, Statement *statement, GError **error);
/* The same, but bytes that are no text stay apart from every text. */
json_t *exact_json(const Column *column, const char *text, gsize length);
