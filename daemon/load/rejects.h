/* Sets bad rows aside, in scdd_rejects. */
#pragma once

#include "load/change_set.h"

gboolean keep_rejects(const ChangeSet *changes, const RunResult *result, GError **error);
