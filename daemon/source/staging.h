/* after_load: delete. Removes from staging exactly the rows that the run read. */
#pragma once

#include "store/dimension.h"

/* Where the row stands in staging, or else a digest of it; and its whole text, where that is no proof. */
void address_of(Writer *writer, const Input *input, const char **address, const char **whole);
/* Where a run reads all of staging and nothing can change it meanwhile, it need not note which rows it read.
 * To be called in the run's transaction. Returns NULL on failure. */
const Dimension *without_needless_copy(const Dimension *dim, GError **error);
/* `last_fresh` is as in Staged. */
gboolean clear_staging(const Dimension *dim, const Input *input, gint64 last_fresh, gint64 *read,
                       GError **error);
