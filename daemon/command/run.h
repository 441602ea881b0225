/* `scdd run`. */
#pragma once

#include "store/dimension.h"

/* Creates what is missing, and loads. Each date of snapshot_at is a run of its own, with its own transaction
 * and record. */
gboolean load_dimension(Store *store, const Dimension *opened, const RunOptions *options, RunResult *result,
                        GError **error);
/* Loads the job's target, whatever its pause says. The outcome, good or bad, is in `result`. */
void run_job(const Job *job, const RunOptions *options, RunResult *result);
