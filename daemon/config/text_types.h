/* Values of the job file that are texts: names, paths and literals. */
#pragma once

#include "config/field.h"

/* JSON holds only UTF-8, but paths and variables may hold any bytes. NULL for NULL. */
json_t *text_to_frozen(const char *text);
char *text_from_frozen(const json_t *frozen);
/* Writes any field that is a char *. */
json_t *write_text(const Field *field, const void *slot);
gboolean nbsp_error(const Reader *reader, const Node *node, GError **error);
/* `path` made absolute, starting at the folder of `file`. */
char *path_beside(const char *file, const char *path);
