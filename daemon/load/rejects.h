/* Sets bad rows aside, in scdd_rejects. */
#pragma once

#include "load/change_set.h"

gboolean keep_rejects(const ChangeSet *changes, const RunResult *result, GError **error);
/* How many rows keep_rejects would add. */
gboolean count_new_rejects(const ChangeSet *changes, gint64 *count, GError **error);
/* The staged rows to set aside. The change set has one twice if the join met two current versions. */
gboolean count_rejects(const ChangeSet *changes, gint64 *count, GError **error);
