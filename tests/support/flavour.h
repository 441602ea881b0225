/* How the tests' own SQL is spelt on each engine. */
#pragma once

#include <glib.h>

typedef struct {
    const char *name;     /* sqlite, mariadb, mysql, postgres, virtuoso, or one that only a user can run */
    const char *greeting; /* a session's first statement, or NULL */
    struct {
        const char *time;     /* $time: to the microsecond, without a zone */
        const char *second;   /* $second: likewise, to the second where the engine has that */
        const char *identity; /* $identity: a primary key that numbers itself */
        const char *text;     /* $text: long text */
        const char *bytes;    /* $bytes: long binary */
        const char *boolean;  /* $boolean */
    } types;
    const char *bytes_literal; /* with %s where the digits go */
    const char *user_tables;   /* a query for the schema and name of each; NULL leaves it to the driver */
    gboolean backslash_escapes;
    guint rows_per_insert;
} Flavour;

/* Fails for an unknown name. */
const Flavour *flavour_named(const char *name);

/* The SQL with its $types spelt out. */
char *flavour_spell(const Flavour *flavour, const char *sql);

/* A value, in the spelling of link.h, as SQL. */
char *flavour_literal(const Flavour *flavour, const char *value);
