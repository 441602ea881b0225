/* The service: one thread and one event loop, which never loads a driver. */
#pragma once

#include "service/record.h"

typedef struct {
    const char *config_path; /* as for config_load */
    DescribeCounts describe_counts;
    void (*run_finished)(const RunResult *result); /* may be NULL */
} ServiceOptions;

/* Returns once a signal has stopped it, or with an error if it cannot start. */
gboolean service_run(const ServiceOptions *options, GError **error);
