/* Keeps each job's record, and logs what is news: every good run, a fault once, and its end. */
#pragma once

#include "service/job_state.h"

/* What the command line lends, as it owns the wording of results. */
typedef struct {
    char *(*describe_counts)(const RunResult *result);
    void (*run_finished)(const RunResult *result); /* may be NULL */
} Reporter;

/* Called before the scheduler hears of the outcome. Returns whether the metrics have changed. */
gboolean record_outcome(JobState *state, const TaskOutcome *outcome, Instant now, const Reporter *reporter);

void record_pause(const JobState *state, gboolean paused);
/* Whether the result is the last run's failure once more. */
gboolean repeats_failure(const Record *record, const RunResult *result);
/* Adds a run to the figures. `now` is in UTC. */
void record_count(Record *record, const RunResult *result, Micros now);
