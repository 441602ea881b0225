/* A query that a second connection answers on another core, while the run goes on. That connection sees what
 * the run sees, since the run has the database's one write lock and has yet to write. SQLite takes one
 * lock for all allocations, so a query that calls functions on texts slows the run down by what it saves. */
#pragma once

#include "store/store.h"

typedef struct Aside Aside;

gboolean can_read_aside(const Store *store);
/* Frees the query. `apart` is FALSE for one that reads a work table, which the run then answers itself, as it
 * does if the second connection fails. */
Aside *aside_ask(const Store *store, Statement *query, gboolean apart);
/* The first row's first value, or 0. */
gboolean aside_answer(Aside *aside, gint64 *number, GError **error);
void aside_free(Aside *aside);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Aside, aside_free)
