/* What the database has: tables, columns and indexes. */
#pragma once

#include "session/session.h"

/* The names of one schema, or of all that a bare name can mean: a GPtrArray of Table without columns. An
   index is listed as a table that does not exist, since it takes up its name. */
GPtrArray *catalog_list(Session *session, const char *schema, GError **error);

/* The listed table of exactly that name in that schema, or NULL. */
const Table *catalog_listed(const GPtrArray *listing, const char *schema, const char *name);

/* The table that `written`, which may be "schema.table", names. One that does not exist is returned with
   the schema in which it would be created. `usual` is catalog_list's answer for no schema. */
Table *catalog_find(Session *session, const GPtrArray *usual, const char *written, GError **error);

/* Likewise, but a table that does not exist is an error of that setting. */
Table *catalog_require(Session *session, const GPtrArray *usual, const char *setting, const char *written,
                       GError **error);

gboolean catalog_describe(Session *session, Table *table, GError **error);

/* The columns of a table or a query, as its result tells them. */
gboolean catalog_describe_by_driver(Session *session, const char *from, Table *table, GError **error);
gboolean catalog_describe_indexes(Session *session, Table *table, GError **error);

/* Looks up the collations of the named columns, where describing the table does not tell them. */
gboolean catalog_describe_collations(Session *session, Table *table, GStrv names, GError **error);

/* A foreign key. Its columns are NULL where a user's find_references gives only the table. */
typedef struct {
    char *table, *column, *referenced;
} Reference;

/* Those that point at the table. */
GPtrArray *catalog_list_references(Session *session, const Table *table, GError **error);

/* Refuses a table that cannot roll back. `caveat` gets how one is stored that may commit only in part. */
gboolean catalog_check_storage(Session *session, const Table *table, char **caveat, GError **error);

/* A statement about one table. */
Statement *about_table(Writer *writer, const char *name, const Table *table);
