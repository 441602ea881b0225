/* Statistics that call a large table empty make its joins take minutes. */
#pragma once

#include "store/dimension.h"

/* For an engine that finds such tables by itself. It comes before the transaction, which would keep locks. */
gboolean refresh_statistics(const Dimension *dim, GError **error);
/* For an engine that has to be asked about each table. It comes inside the transaction, since it writes. */
gboolean analyze_grown_tables(const Dimension *dim, GError **error);
