/* --retry-rejects: the job's stored rejects as rows of WORK_RAW, each with its number as its address. */
#pragma once

#include "store/dimension.h"

/* `last_fresh` gets the number of the last row that came from a source. */
gboolean add_rejected_rows(const Dimension *dim, gint64 *last_fresh, GError **error);
/* Takes those that are no longer bad off the list. */
gboolean drop_cured_rejects(const Dimension *dim, gint64 last_fresh, GError **error);
