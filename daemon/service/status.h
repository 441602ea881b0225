/* What the service says of its jobs when it is asked. */
#pragma once

#include "service/job_state.h"

/* A line of `scdd status --json`. */
json_t *status_of_job(const JobState *state, Instant now);

/* "3 jobs, 1 running, 1 failing", for systemd. `jobs` is an array of JobState. */
char *status_summary(const GPtrArray *jobs);
