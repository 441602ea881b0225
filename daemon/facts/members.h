/* Rows that stand in for a member: the unknown ones, and those inferred from facts. */
#pragma once

#include "load/apply.h"

/* Inserts the unknown members that are absent. A store that is only read checks that it could. */
gboolean add_unknown_members(const Dimension *dim, GError **error);
/* Makes a member for each of the `count` keys in WORK_KEYS, as a part of the run. */
gboolean add_inferred_members(const Dimension *opened, gint64 count, const Past *past, Written *written,
                              GError **error);
