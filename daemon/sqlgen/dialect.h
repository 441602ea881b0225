/* A dialect is data: a folder under sql/ with a dialect.ini and the statements that differ from those of
   the dialect that it inherits from. */
#pragma once

#include "model/table.h"

typedef struct Dialect Dialect;

/* A built-in dialect, under the files of the user's `folder` if that is not NULL. */
Dialect *dialect_load(const char *name, const char *folder, GError **error);
void dialect_free(Dialect *dialect);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialect, dialect_free)

/* The names of the built-in dialects. */
GStrv dialect_names(void);

/* The built-in dialect whose fact `fact` lists a word found in `text`; else "ansi". */
char *dialect_recognise(const char *fact, const char *text);

const char *dialect_name(const Dialect *dialect);

typedef enum { NAME_OF_STATEMENT, NAME_OF_PIECE, NAME_OF_FACT } NameOf;

/* Whether the dialect has the name, or lists it as optional. To ask for any other is a fault in scdd. */
gboolean dialect_lists(const Dialect *dialect, NameOf what, const char *name);

/* An entry of [facts]; NULL if it is absent or empty. */
const char *dialect_fact(const Dialect *dialect, const char *name);
gboolean dialect_can(const Dialect *dialect, const char *fact);
/* For a fact that is a pattern. An empty one matches nothing. */
gboolean dialect_matches(const Dialect *dialect, const char *fact, const char *text,
                         GRegexCompileFlags flags);

/* An entry of [pieces]; NULL if it is absent. */
const char *dialect_piece(const Dialect *dialect, const char *name);

void dialect_set_piece(Dialect *dialect, const char *name, const char *piece);

/* The entries of [choices] that are still open, in the order in which to try them; free the list only. */
GList *dialect_choices(const Dialect *dialect);
GStrv dialect_spellings(const Dialect *dialect, const char *choice);
const char *dialect_trial(const Dialect *dialect, const char *choice);

/* The text of NAME.sql; NULL if there is none. */
const char *dialect_statement(const Dialect *dialect, const char *name);

/* Sets the column's kind, length and digits from its type. One that [types] lacks is left as it is. */
void dialect_read_type(const Dialect *dialect, Column *column);
/* Whether a dialect_dir replaces the statement. A shortcut that would not send it is then left out. */
gboolean dialect_replaces(const Dialect *dialect, const char *statement);
/* Whether a dialect_dir replaces any statement. */
gboolean dialect_has_users_statements(const Dialect *dialect);
/* Whether it replaces one that a shortcut might leave out, or send in another way. */
gboolean dialect_forbids_shortcuts(const Dialect *dialect);
