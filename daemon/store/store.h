/* A job's connection, with the tables of its target's schema. scdd's own tables are among them. */
#pragma once

#include "session/session.h"

#define FORMAT_VERSION 1

typedef enum { TO_READ, TO_WRITE } Access;

typedef struct {
    const Job *job;
    Session *session;
    gboolean read_only;  /* nothing that lasts is written */
    GPtrArray *usual;    /* the tables that a name without a schema can mean */
    GPtrArray *listing;  /* those of the target's schema */
    Table *target;       /* its name only */
    GPtrArray *at_close; /* statements that remove what a reader had to create */
} Store;

/* What follows "scdd_" in the names of the tables that all jobs of a schema share. Ends with NULL. */
extern const char *const shared_tables[];

gboolean store_has_table(const Store *store, const char *name);
gboolean store_has_own_table(const Store *store, const char *purpose);
/* Reads the lists of tables again, after one may have been created. */
gboolean store_relist(Store *store, GError **error);
/* Defines the placeholders for the shared tables, the job and the target's name. */
void define_shared_tables(const Store *store);
/* Refuses tables of a later format. `observer` may be NULL. */
Store *store_open(const Job *job, Access access, const Observer *observer, GError **error);
void store_close(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)
