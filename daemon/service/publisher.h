/* Keeps the metrics file and systemd's status line up to date, and writes neither without need. */
#pragma once

#include "service/job_state.h"

typedef struct {
    gboolean metrics_outdated; /* set by whoever changes what they show */
    Micros metrics_retry_at;   /* on the steady clock, after a failure; otherwise 0 */
    char *status_line;
} Publisher;

/* `metrics_file` may be NULL. Returns when to call again at the latest, on the steady clock. */
Micros publish(Publisher *publisher, const GPtrArray *jobs, const char *metrics_file, Instant now);
