/* The live keys that a snapshot lacks, within its scope. */
#pragma once

#include "source/source.h"

/* ROW_DELETED where a delete only closes a version; else ROW_UNDECIDED. */
int type_of_delete(const Layout *layout);
/* Adds a delete for each of them to WORK_ROWS. */
gboolean find_missing(const Dimension *dim, const Staged *staged, gboolean by_index, GError **error);
/* `in_scope` needs find_missing to have run. */
gboolean count_live(const Dimension *dim, gboolean in_scope, gint64 *live, GError **error);
/* The same within the scope, but no further than `enough`, which spares most of a pass over the target. */
gboolean count_live_up_to(const Dimension *dim, gint64 enough, gint64 *live, GError **error);
