/* Finds the keys of WORK_ROWS that one join cannot decide, and that go through the timeline. */
#pragma once

#include "load/change_set.h"
#include "load/strategy.h"

typedef struct {
    gint64 count;
    gboolean rest_is_chained; /* other keys have several rows, and are left to chains.h */
    gboolean rest_overwrites; /* other keys have an overwritten row, and are left to overwrites.h */
} HardKeys;

/* Fills WORK_KEYS, unless no key is hard and none is left to a shortcut. */
gboolean find_hard_keys(const ChangeSet *classified, const Past *past, const Strategy *strategy,
                        HardKeys *found, GError **error);
