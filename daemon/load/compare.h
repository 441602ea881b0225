/* From the source's rows to the change set: by one join for most keys, and through the timeline for the rest.
 */
#pragma once

#include "load/change_set.h"
#include "load/past.h"
#include "source/source.h"

/* `force` lets a sequence start anew. */
gboolean find_changes(const Dimension *dim, const Past *past, const Staged *staged, gboolean force,
                      ChangeSet *changes, GError **error);
