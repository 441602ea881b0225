/* From the source's rows to the change set: by one join for most keys, and through the timeline for the rest.
 */
#pragma once

#include "load/change_set.h"
#include "load/past.h"
#include "source/source.h"

gboolean find_changes(const Dimension *dim, const Past *past, const Staged *staged, const RunOptions *options,
                      ChangeSet *changes, GError **error);
