/* The tests' own ODBC client. It shares no code with daemon/db, so a fault there cannot hide itself.

   Values come back in one spelling on every engine: NULL is "~", true is "1", bytes are "0x00ff", numbers
   and times lose the zeros that end their fraction, and midnight is the date alone.

   SQL may quote names with " on every engine, and may use the types of Flavour.types, such as $time. */
#pragma once

#include "support/flavour.h"

#define LINK_NULL "~"

typedef struct Link Link;

/* A session in autocommit. NULL, with the driver's words in `problem`, if it cannot connect. */
Link *link_connect(const Flavour *flavour, const char *odbc, char **problem);

/* Rolls back what is not committed. */
void link_close(Link *link);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_close)

void link_exec(Link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Whether the statement worked. If not, link_problem says why. */
gboolean link_try(Link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *link_problem(const Link *link);

/* An array of GStrv, in the order of the result. */
GPtrArray *link_rows(Link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* The result as "1|a\n2|~", in its order. */
char *link_text(Link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);

gint64 link_number(Link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails unless link_text gives `wanted`. */
void link_expect(Link *link, const char *query, const char *wanted);

/* Adds rows, each a GStrv in the spelling above with a value for every column. */
void link_insert(Link *link, const char *table, const GPtrArray *rows);

/* `table` is SQL, quoted if it needs to be. Do not ask inside a transaction. */
gboolean link_has_table(Link *link, const char *table);

/* The names of the tables that the catalog lists, in any schema. */
GStrv link_tables(Link *link);

/* The tables that are not the engine's own, in any schema, as quoted SQL and sorted. */
GStrv link_user_tables(Link *link);

/* Those of them that hold the text: in any letter case, as it is, escaped as in JSON, or in hexadecimal. */
GStrv link_tables_holding(Link *link, const char *text);

/* Drops those of the tables and views that it can. */
void link_drop_tables(Link *link, GStrv names);

/* The whole table as sorted lines, to compare with another time; empty if there is no such table. */
char *link_dump(Link *link, const char *table);

void link_begin(Link *link);
void link_commit(Link *link);
void link_rollback(Link *link);
