/* on_change and on_failure: the users' programs, run in the background once a run has let go of its database.
 */
#pragma once

#include "config/config.h"
#include "model/result.h"

/* Starts the program that the result calls for, if any. Those of one job run in turn. */
void hooks_start(const Config *config, const Job *job, const RunResult *result);

/* Waits for the programs that are running, and with `all` also for those that are still queued. */
void hooks_finish(gboolean all);

/* To be called before scdd changes its own environment. */
void hooks_note_environment(void);
