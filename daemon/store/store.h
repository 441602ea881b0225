/* A job's connection, with the tables of its target's schema. scdd's own tables are among them. */
#pragma once

#include "session/session.h"

#define FORMAT_VERSION 1

/* To read is to look where the state is, though a rename may be due. To inspect is to look where it belongs,
 * whatever the account may read. */
typedef enum { TO_READ, TO_WRITE, TO_INSPECT } Access;

typedef struct {
    const Job *job;
    Session *session;
    gboolean read_only;   /* nothing that lasts is written */
    GPtrArray *usual;     /* the tables that a name without a schema can mean */
    GPtrArray *listing;   /* those of the home's schema */
    Table *target;        /* its name only */
    GPtrArray *at_close;  /* statements that remove what a reader had to create */
    Table *home;          /* the schema of scdd's tables, and the name under which they know the target */
    const char *job_name; /* and that of the job */
    Writer *writer;       /* knows those tables and names */
} Store;

/* What follows "scdd_" in the names of the tables that all jobs of a schema share. Ends with NULL. */
extern const char *const shared_tables[];

gboolean store_has_table(const Store *store, const char *name);
gboolean store_has_own_table(const Store *store, const char *purpose);
/* The same session with another home, such as a former one. It lives as long as the session. NULL on an
 * error. */
Store *store_at(const Store *store, const char *schema, const char *name, GError **error);
/* The name under which scdd's tables know a target of the job's connection. */
const char *filed_name(const Store *store, const char *schema, const char *name);
/* Reads the lists of tables again, after one may have been created. */
gboolean store_relist(Store *store, GError **error);
/* Defines the placeholders for the shared tables, the job and the target's name. */
void define_shared_tables(const Store *store);
/* Refuses tables of a later format. `observer` may be NULL. */
Store *store_open(const Job *job, Access access, const Observer *observer, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)
/* `table` is left NULL if there is none. It lives as long as the session. */
gboolean describe_own_table(const Store *store, const char *purpose, Table **table, GError **error);
