/* What a worker is asked to do and what came of it, and how both travel between the processes. */
#pragma once

#include "model/result.h"

/* The descriptor on which a worker reads its task and answers. Drivers may print what they like elsewhere. */
enum { WORKER_FD = 3 };

/* Every task starts with a look at the database. A probe is no more than that. */
typedef struct {
    gboolean run;
    gboolean with_source; /* the look takes the source's fingerprint */
    gboolean obeys_pause;
    gboolean force;
    const char *settled; /* unless NULL, the run is left out when the fingerprint is another */
} Task;

/* What the look found; see command/probe.h. */
typedef struct {
    gboolean taken;
    gboolean paused;
    Micros last_started;
    Micros last_succeeded;
    char *fingerprint;
    gboolean idle;
    gboolean pending;
} Look;

typedef struct {
    Look look;
    gboolean ran;     /* a run was tried */
    gboolean lost;    /* the worker died without answering, perhaps after its commit */
    char *loaded;     /* the fingerprint of the rows that the run read, or NULL */
    RunResult result; /* of the run; of a failed probe, the error */
    json_t *earlier;  /* NULL, or the results before it, of a source with several snapshots */
} TaskOutcome;

json_t *task_to_json(const Task *task, const char *frozen_job);

/* The texts belong to `object`. */
gboolean task_from_json(json_t *object, Task *task, const char **frozen_job);

json_t *task_outcome_to_json(const TaskOutcome *outcome);
gboolean task_outcome_from_json(json_t *object, TaskOutcome *outcome);

/* Whether any of its runs has changed the target, or may have. */
gboolean task_outcome_has_written(const TaskOutcome *outcome);

void task_outcome_clear(TaskOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TaskOutcome, task_outcome_clear)
