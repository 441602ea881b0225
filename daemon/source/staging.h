/* after_load: delete. Removes from staging exactly the rows that the run read. */
#pragma once

#include "store/dimension.h"

/* Where the row stands in staging, or else a digest of it; and its whole text, where that is no proof. */
void address_of(Writer *writer, const Input *input, const char **address, const char **whole);
/* `last_fresh` is as in Staged. `any` tells whether there was a row to delete. */
gboolean clear_staging(const Dimension *dim, const Input *input, gint64 last_fresh, gboolean *any,
                       GError **error);
