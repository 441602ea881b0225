/* One pass over the keys of a snapshot and of the open versions. It does the work of three searches: for
 * missing keys, for repeated keys and for keys with two current versions. It keeps a bit for each key, so the
 * key must be a whole number, and pays only if those lie close together. */
#pragma once

#include "source/source.h"

gboolean can_take_census(const Layout *layout);
/* `all_single` says that no key has two rows, or two open versions. */
gboolean take_census(const Dimension *dim, const Staged *staged, gboolean *all_single, GError **error);
/* As find_missing, after take_census. */
gboolean find_missing_by_census(const Dimension *dim, const Staged *staged, GError **error);
