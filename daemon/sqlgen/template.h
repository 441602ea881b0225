/* Templates substitute `{name}` and nothing more. `{{` is a brace. */
#pragma once

#include <glib.h>

/* The value of a placeholder, or NULL if it has none. */
typedef const char *(*TemplateLookup)(const char *name, gpointer data);

/* Appends the filled template. Values are never searched for placeholders. */
gboolean template_fill(GString *out, const char *template, TemplateLookup lookup, gpointer data,
                       GError **error);

/* The statements of a file, which end in ";" at the end of a line, without the lines that start with "--".
   Those go to `comment`, since some drivers trip on what a comment holds. */
GStrv template_split(const char *file, char **comment);

/* A user's SQL with a space for each comment. */
char *sql_without_comments(const char *sql);
