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

/* Reads `path`, or for NULL the first of $SCDD_CONFIG, ./scdd.yaml and /etc/scdd/scdd.yaml. */
Config *config_load(const char *path, GError **error);

/* The job of that name: exactly or, failing that, ignoring letter case. */
const Job *config_find_job(const Config *config, const char *name, GError **error);

/* The named jobs, or all when `names` is NULL or empty: once each, in the order of `config->jobs`. */
GPtrArray *config_select_jobs(const Config *config, GStrv names, GError **error);

/* One job with its connections as text, which may hold a password. Equal jobs give equal text. */
char *config_freeze_job(const Config *config, const Job *job);

/* A config with just that job, whatever the files and the environment have become since. It has no socket. */
Config *config_thaw(const char *frozen, GError **error);

void config_free(Config *config);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Config, config_free)
