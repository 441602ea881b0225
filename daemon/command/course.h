/* The order of a run's transaction. `run`, `plan`, `sql` and `--repair` all follow it. */
#pragma once

#include "facts/restate.h"
#include "source/source.h"

/* What a run has worked out before it writes. */
typedef struct {
    Past past;
    Staged staged;
    ChangeSet changes;
} Findings;

/* Begins the transaction. Returns the dimension with the run's time and step, or NULL. */
const Dimension *begin_run(const Dimension *dim, gboolean target_is_new, Moment as_of, Past *past,
                           GError **error);
/* The first half, which writes nothing that lasts. `earlier` is as for stage_source. */
gboolean work_out_run(const Dimension *opened, gboolean target_is_new, const RunOptions *options,
                      const Staged *earlier, Findings *found, GError **error);
/* Saves the target's state and the run's record, and commits. */
gboolean commit_run(const Dimension *dim, const Written *written, RunResult *result, GError **error);
/* The second half. */
gboolean carry_out_run(const Findings *found, const RunOptions *options, RunResult *result, GError **error);
/* Which facts the run looks at. */
Reach reach_of(const Findings *found, const RunOptions *options);
void count_facts(const Restated *restated, RunResult *result);
