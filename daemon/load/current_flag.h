/* The ends of a key's versions say which one is current. Other people's tables often index a flag instead,
 * which spares a join the closed versions. */
#pragma once

#include "store/dimension.h"

/* Whether an index starts with the key and the flag, on an engine that joins only by lookups. */
gboolean can_join_by_flag(const Layout *layout);
/* How many versions without the flag a join meets for 400 of the source's rows. */
gboolean sample_unflagged(const Dimension *dim, const char *source, gint64 *versions, GError **error);
/* Reads the whole target. If an open version lacks the flag, a join by it would be wrong. */
gboolean open_versions_are_flagged(const Dimension *dim, gboolean *flagged, GError **error);
/* A dimension whose statements look for open versions among the flagged ones. */
const Dimension *joined_by_flag(const Dimension *dim);
