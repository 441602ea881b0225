/* Makes a layout from a job and what the database says of its tables. It lives as long as the writer. */
#pragma once

#include "layout/layout.h"

typedef struct {
    const Table *target;
    const GPtrArray *inputs;      /* of Input. Without any, the only fields are the key's */
    const char *sequence;         /* surrogate_key.sequence as SQL, or NULL */
    gboolean shifts_zone;         /* see Layout */
    const Table *erased;          /* likewise */
    const Table *home;            /* likewise; NULL is the target itself */
    const GPtrArray *fact_tables; /* see bind_facts */
} Catalog;

const Layout *layout_new(const Job *job, Writer *writer, const Catalog *catalog, GError **error);
/* The layout for the same job once the target and all of its columns have been created. */
const Layout *layout_as_created(const Layout *layout, GError **error);
/* The layout for the same job and sources, were the target as given. */
const Layout *layout_for(const Layout *layout, const Table *target, GError **error);
