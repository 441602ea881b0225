/* Streams the rows of another database into WORK_RAW, as text that loses nothing. */
#pragma once

#include "store/dimension.h"

/* Reads from the watermark on, which may be NULL. `checksums`, unless NULL, gets that of the rows read. */
gboolean transfer_source(const Dimension *dim, const Input *input, const char *watermark, GString *checksums,
                         gint64 *rows, GError **error);
