/* Returns the target to what the journal says it was before the run of {step}. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* Refuses a run whose rows somebody else has changed since. `run` is its number, for messages. */
gboolean check_restorable(const Dimension *opened, const UndoState *undo, gint64 run, GError **error);
gboolean restore_target(const Dimension *opened, const UndoState *undo, gint64 run, GError **error);
/* The version `d` is the one of the journal's row `c`, for that run. */
const char *is_journalled(const Layout *layout, const UndoState *undo);
