/* apply: merge. One statement closes, rewrites and inserts. */
#pragma once

#include "load/change_set.h"

/* One statement writes its rows in any order, so a table whose constraints could mind that gets separate
 * ones. */
gboolean merge_changes(const ChangeSet *changes, gboolean *counts_agree, GError **error);
