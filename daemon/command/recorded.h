/* What surrounds a run: the connection, the lock, the record, the timeout, and another try after a deadlock.
 */
#pragma once

#include "store/store.h"

typedef gboolean (*RunBody)(Store *store, gconstpointer task, RunResult *result, GError **error);

/* A result for a run that starts now. */
RunResult new_result(const Job *job);
/* The outcome, good or bad, is in `result`. */
void run_recorded(const Job *job, const Observer *observer, RunBody body, gconstpointer task,
                  RunResult *result);
