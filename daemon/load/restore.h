/* Returns the target to what the journal says it was before the run of {step}. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* One of the statements that read the journal, which has these columns of the target. */
Statement *undo_statement(const Layout *layout, const char *name, const GPtrArray *columns);
/* Refuses a run whose rows somebody else has changed since. `run` is its number, for messages. */
gboolean check_restorable(const Dimension *opened, const UndoState *undo, gint64 run, GError **error);
gboolean restore_target(const Dimension *opened, const UndoState *undo, gint64 run, GError **error);
/* The version `d` is the one of the journal's row `c`, for that run. */
const char *is_journalled(const Layout *layout, const UndoState *undo);
