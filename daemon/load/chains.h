/* A shortcut for keys with several rows that are all newer than their history: window functions chain the
 * rows into versions. */
#pragma once

#include "layout/layout.h"
#include "session/session.h"

/* Whether a version depends only on its own row and those before it, and the engine has the functions.
 * Overwritten columns allow it for the keys in which they stay the same. */
gboolean can_chain(const Layout *layout);
/* Fills WORK_CHANGES from the rows of WORK_ROWS up to `last`, but for the keys in WORK_KEYS. */
Statement *chain_changes(const Layout *layout, gint64 last);
/* Whether the rows can be chained as they are classified, with no second table. */
gboolean can_chain_in_join(const Layout *layout);
/* Fills WORK_ROWS as classify does, and takes the same {remember} and {new_from}. The keys that cannot be
 * chained have a bad or an undecided row there. */
Statement *classify_chains(const Layout *layout, const char *classified);
