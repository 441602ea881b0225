/* The service: one thread and one event loop, which never loads a driver. */
#pragma once

#include "service/record.h"

typedef struct {
    const char *config_path; /* as for config_load */
    Reporter reporter;
} ServiceOptions;

/* Returns once a signal has stopped it, or with an error if it cannot start. */
gboolean service_run(const ServiceOptions *options, GError **error);
