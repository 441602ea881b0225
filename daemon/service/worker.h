/* A process that does one task, because drivers crash, leak and block beyond cancelling. */
#pragma once

#include "service/task.h"

#include <systemd/sd-event.h>

typedef struct Worker Worker;

/* Called once, from the event loop, when the process is gone; the worker is freed afterwards. */
typedef void (*WorkerDone)(Worker *worker, const TaskOutcome *outcome, void *data);

/* A process that cannot start is an outcome like any other. `limit` may be SPAN_UNLIMITED. */
Worker *worker_start(sd_event *loop, const char *job, const char *frozen_job, const Task *task,
                     GTimeSpan limit, WorkerDone done, void *data);

const char *worker_job(const Worker *worker);
gboolean worker_runs(const Worker *worker);

/* Has the worker cancel its statement and roll back, and kills it if that takes too long.
   `reason` becomes the error of its outcome. */
void worker_cancel(Worker *worker, const char *reason);
