/* The job file, read and validated. */
#pragma once

#include "model/job.h"

typedef struct {
    char *socket; /* absolute, with the default filled in */
    gint64 workers;
    char *metrics_file; /* absolute, or NULL */
    GTimeSpan stop_timeout;
} ServiceSettings;

typedef struct Config {
    char *path;             /* absolute */
    char *folder;           /* where relative paths start */
    GPtrArray *connections; /* of Connection */
    GPtrArray *jobs;        /* of Job: in the file's order, but each after those that it depends on */
    ServiceSettings service;
} Config;

/* The job of that name: exactly or, failing that, ignoring letter case. */
const Job *config_find_job(const Config *config, const char *name, GError **error);

/* The named jobs, or all when `names` is NULL or empty: once each, in the order of `config->jobs`. */
GPtrArray *config_select_jobs(const Config *config, GStrv names, GError **error);

void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)
