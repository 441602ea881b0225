/* Columns that come and go: which ones earlier runs loaded, and which still wait for their first values. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* Refuses a source that lacks a column which earlier runs loaded. */
gboolean check_vanished_columns(const Dimension *dim, const TargetState *state, GError **error);
/* Sets `columns` and `fills` for this run. A column is new to the history when it is first loaded, which may
 * be a run after the one that added it. */
gboolean note_new_columns(const Dimension *dim, gboolean target_is_empty, TargetState *state, GError **error);
/* A column that was added to the target: its first value fills a current version that starts by this time.
 * MICROS_MIN for any other column. */
Micros fills_until(const TargetState *state, const Field *field);
/* A column that was added stays, even if the run is then refused. So whatever can be refused without the
 * source's rows is refused first. Also notes which columns the target had. */
gboolean check_before_altering(const Dimension *dim, GError **error);
