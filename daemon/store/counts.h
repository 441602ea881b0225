/* scdd_counts: the counts that only some jobs have. It is a table of its own, so that the others need no
 * change to scdd_runs. */
#pragma once

#include "store/store.h"

gboolean has_extra_counts(const Job *job);
gboolean counts_write(const Store *store, const RunResult *result, GError **error);
/* Of at most `most` runs below that number. Each entry is the run's number, and then its counts. */
GHashTable *counts_read(const Store *store, const char *job, gint64 before, gint64 most, GError **error);
