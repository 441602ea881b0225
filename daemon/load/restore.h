/* Returns the target to what the journal says it was before the run of {step}. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* One of the statements that read the journal, which has these columns of the target. */
Statement *undo_statement(const Layout *layout, const char *name, const GPtrArray *columns);
/* `run` is the run's number, for messages. */
gboolean restore_target(const Dimension *opened, const UndoState *undo, gint64 run, GError **error);
