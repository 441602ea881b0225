/* Whether a run reads its source in place, or works on a copy. */
#pragma once

#include "layout/layout.h"

/* Whether the source's values compare with the target's as they will once they are stored there. */
gboolean compares_as_is(const Writer *writer, const Column *source, const Column *target);
/* What is checked must be what is loaded. A job that passes over its source several times works on a copy,
 * unless the engine shows each pass the same rows. */
Copies choose_copies(const Layout *layout);
/* Whether after_load: delete removes every row that the run can see, and so need not note those that it read.
 */
gboolean empties_staging(const Layout *layout);
/* Whether the converted copy serves only to hold the source still, so that it can refuse no value. */
gboolean copy_converts_nothing(const Layout *layout);
/* Whether each pass over the source sees the same rows only if the transaction keeps its snapshot. */
gboolean needs_steady_source(const Layout *layout);
/* Whether the run reads the source from a work table. */
gboolean copies_source(const Layout *layout);
