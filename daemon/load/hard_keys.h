/* Finds the keys of WORK_ROWS that one join cannot decide, and that go through the timeline. */
#pragma once

#include "load/change_set.h"
#include "load/strategy.h"

/* Fills WORK_KEYS, unless `found` is left 0. */
gboolean find_hard_keys(const ChangeSet *classified, const Past *past, const Strategy *strategy,
                        gint64 *found, GError **error);
