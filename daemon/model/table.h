/* A table as the database describes it. */
#pragma once

#include <glib.h>

/* How the values of a type compare and convert. */
typedef enum {
    KIND_OTHER,
    KIND_TEXT,
    KIND_PADDED, /* CHAR */
    KIND_BINARY,
    KIND_INTEGER,
    KIND_DECIMAL,
    KIND_FLOAT,
    KIND_BOOLEAN,
    KIND_DATE,
    KIND_TIMESTAMP,
    KIND_ZONED, /* a timestamp that stands for an instant, not for a wall clock */
    KIND_UUID,
    KINDS
} Kind;

typedef struct {
    char *name;
    char *type;      /* fit for DDL; empty where the engine needs none */
    char *collation; /* fit for DDL, or NULL */
    Kind kind;
    gint64 length; /* the most that a text or binary value holds; 0 for no limit */
    gboolean length_in_bytes;
    int digits; /* after the decimal point, or of a second */
    gboolean required;
    gboolean has_default;
    char *initial;           /* the default as the catalog shows it, or NULL */
    gboolean fills_itself;   /* an identity, or a default that calls a function */
    gboolean generated;      /* cannot be written */
    gboolean updates_itself; /* changes with its row, unless it is assigned */
    gboolean hidden;         /* the server made it up, as a key for a table without one */
    gboolean is_designed;    /* scdd chose the type, which the catalog may spell in another way */
    gboolean holds_utc;      /* instants from another database, in a type without a zone */
    GTimeSpan unit;          /* of a source's numbers that count time from 1970; else 0 */
} Column;

/* The numbers are those of describe_indexes. A restricting index is a partial unique one, or an exclusion. */
typedef enum { INDEX_UNIQUE, INDEX_PLAIN, INDEX_RESTRICTING } IndexKind;

typedef struct {
    char *name;
    IndexKind kind;
    GPtrArray *columns; /* of names */
} Index;

typedef struct {
    char *schema; /* NULL where the engine has none */
    char *name;
    gboolean exists;
    GPtrArray *columns; /* of Column */
    GPtrArray *indexes; /* of Index */
} Table;

const char *kind_name(Kind kind);
gboolean kind_is_text(Kind kind);
gboolean kind_is_number(Kind kind);
gboolean kind_is_time(Kind kind);
/* Such as TEXT or BLOB, whose length comes with the type. */
gboolean column_is_large_object(const Column *column);

Table *table_new(const char *schema, const char *name);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

Column *table_add_column(Table *table, const char *name, const char *type);

/* Adds a column with the type of `like`, and none of its constraints. */
Column *table_add_like(Table *table, const char *name, const Column *like);

/* Appends the column to the index of that name, which is added when new. */
void table_add_to_index(Table *table, const char *index, IndexKind kind, const char *column);

Column *table_column_at(const Table *table, guint position);

/* The column of exactly that name. */
Column *table_column(const Table *table, const char *name);

/* The column of that name exactly or, failing that, ignoring letter case. If several differ from it only
   in case, there is none and `ambiguous`, which may be NULL, is set. */
Column *table_find(const Table *table, const char *name, gboolean *ambiguous);

/* The name that `name` most likely misspells, or NULL. */
const char *table_nearest(const Table *table, const char *name);

gboolean table_is_unique_on(const Table *table, const Column *column);
gboolean table_has_index_led_by(const Table *table, const Column *column);

gboolean columns_share_type(const Column *one, const Column *other);
/* Whether a column that was made like `wanted` still has its type. */
gboolean column_is_as_wanted(const Column *present, const Column *wanted);
Table *table_copy(const Table *table);
/* Whether an index could refuse a row: one that has the column `with`, and lacks `without`. Either may be
 * NULL. */
gboolean table_restricts(const Table *table, const Column *with, const Column *without);
gboolean index_has(const Index *index, const Column *column);
