/* Whether a job's poll would keep its source's server busy while nothing changes. */
#pragma once

#include "store/dimension.h"

gboolean warn_of_poll_cost(const Dimension *dim, GPtrArray *warnings, GError **error);
