/* Which job gets a worker next. Pure: the time is an argument. */
#pragma once

#include "service/job_state.h"

/* Of the idle jobs in `jobs` that have room, the one that has waited longest; or NULL. */
JobState *dispatch_next_run(const GPtrArray *jobs, guint workers, Instant now);
JobState *dispatch_next_probe(const GPtrArray *jobs, Instant now);

/* On the steady clock: when time alone may change those answers for this job, or for others because of it. */
Micros dispatch_next_change(const JobState *state, Instant now);
