/* The reasons to refuse a run, each with its cure. */
#pragma once

#include "load/change_set.h"
#include "load/past.h"
#include "source/source.h"

/* `force` lifts those that a user may know better. */
gboolean check_guards(const ChangeSet *changes, const Past *past, const Staged *staged, gboolean force,
                      GError **error);
