/* Takes the keys of WORK_KEYS through a function in C, and makes the change set of its answers. */
#pragma once

#include "load/change_set.h"
#include "load/items.h"

/* Makes WORK_CHANGES the change set. It is filled with the answers, and with the rows of other keys in
 * WORK_ROWS, numbered up to `last_easy`. */
gboolean collect_answers(const Dimension *dim, const Grouping *grouping, gint64 last_easy, KeyHandler handler,
                         gpointer data, ChangeSet *changes, GError **error);
