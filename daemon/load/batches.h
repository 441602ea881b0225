/* Sends a write for some rows of the change set, a range of their numbers at a time. */
#pragma once

#include "load/change_set.h"

/* Gives the statement for a range. */
typedef Statement *(*Batch)(const Layout *layout, gconstpointer data, Range range);

/* `written` gets the sum of the counts that the engine reports. */
gboolean in_batches(const Dimension *dim, const char *stage, RowSet rows, gint64 size, Batch batch,
                    gconstpointer data, gint64 *written, GError **error);
