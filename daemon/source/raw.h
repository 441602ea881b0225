/* Fills WORK_RAW: the sources' rows as they are. */
#pragma once

#include "store/dimension.h"

/* A copy of the dimension that works on such a table, though its job needs none as a rule. */
const Dimension *with_raw_copy(const Dimension *dim);
/* The same if this run needs one, or else `dim`. To be called before the transaction. Returns NULL on
 * failure. */
const Dimension *with_copy_for_run(const Dimension *dim, gboolean retries_rejects, GError **error);
/* Adds one input's rows from the watermark on, which may be NULL. `checksums`, unless NULL, gets those of a
 * source in another database. */
gboolean copy_raw(const Dimension *dim, const Input *input, const char *watermark, GString *checksums,
                  gint64 *rows, GError **error);
