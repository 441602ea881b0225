/* Moves scdd's state after a target or a job got a new name, or the connection a state_schema. Each move is
 * one transaction: the rows are copied into empty tables, and the old ones dropped afterwards. */
#pragma once

#include "layout/layout.h"
#include "store/store.h"

/* `homes` gets each place where the target's state may have been, and `found` the one where it still is, or
 * NULL. */
gboolean find_former_home(const Store *store, GPtrArray *homes, Store **found, GError **error);
/* `layout` is the job's, at its new home. */
gboolean move_target(Store *store, const Store *former, const Layout *layout, GError **error);
/* Drops what a move has left empty. An account that may not leaves it there. */
void drop_former_tables(const Store *store, const Store *former);
/* Whether there is anything under the job's former name. */
gboolean has_former_job(const Store *store, gboolean *found, GError **error);
gboolean move_job(const Store *store, GError **error);
