/* apply: merge. One statement closes, rewrites and inserts. */
#pragma once

#include "load/change_set.h"

gboolean merge_changes(const ChangeSet *changes, GError **error);
