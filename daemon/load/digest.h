/* In place of a journal of many inserted versions: the range of their surrogate keys, and a digest of each
 * column. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* Whether the versions that a run inserts are those of a range of surrogate keys, which the engine can
 * digest. */
gboolean can_digest(const Layout *layout);
/* Digests the versions whose surrogate keys lie above `highest_before`. */
gboolean digest_inserted(const Dimension *dim, gint64 highest_before, Inserted *inserted, GError **error);
/* Fails unless the versions are as the run left them. A column that has gone since does not count. */
gboolean check_inserted(const Dimension *dim, const Inserted *inserted, gint64 run, GError **error);
/* Deletes the versions, and proves it. */
gboolean delete_inserted(const Dimension *dim, const Inserted *inserted, GError **error);
