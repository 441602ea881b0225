/* The jobs' figures as a file in Prometheus's text format. */
#pragma once

#include "service/job_state.h"

/* `jobs` is an array of JobState. */
char *metrics_render(const GPtrArray *jobs);

/* Readers see the old file or the new one, also when the disk is full. */
gboolean metrics_write(const char *path, const char *text, GError **error);
