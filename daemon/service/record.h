/* Keeps each job's record, and logs what is news: every good run, a fault once, and its end. */
#pragma once

#include "service/job_state.h"

/* Puts a run's counts into words. */
typedef char *(*DescribeCounts)(const RunResult *result);

/* Called before the scheduler hears of the outcome. Returns whether the metrics have changed. */
gboolean record_outcome(JobState *state, const TaskOutcome *outcome, Instant now, DescribeCounts describe);

void record_pause(const JobState *state, gboolean paused);
