/* Counts surrogate keys up, for a table that does not fill them itself. */
#pragma once

#include "load/change_set.h"

/* Raises `last_key` to the highest key in the target. A higher one may have been issued, and deleted by undo.
 */
gboolean raise_last_key(const Dimension *dim, gint64 *last_key, GError **error);
/* Gives each new version of the change set its key, and moves `last_key` on. Returns the dimension whose
 * statements know that key as {new_key}, or NULL. */
const Dimension *count_keys_up(const ChangeSet *changes, gint64 *last_key, GError **error);
