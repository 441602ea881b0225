/* Takes the keys of WORK_KEYS through a function in C, and makes the change set of its answers. */
#pragma once

#include "load/change_set.h"
#include "load/items.h"
#include "load/past.h"

/* The rows of WORK_ROWS that classify wrote. */
typedef struct {
    gint64 last;
    gboolean chained;    /* see chains.h */
    gboolean overwrites; /* see overwrites.h */
    const Past *past;
} EasyRows;

/* Makes WORK_CHANGES the change set. It is filled with the answers, and with the easy rows of the other keys.
 * Without a handler there are no hard keys. */
gboolean collect_answers(const Dimension *dim, const Grouping *grouping, EasyRows easy, KeyHandler handler,
                         gpointer data, ChangeSet *changes, GError **error);
