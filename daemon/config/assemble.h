/* The steps that loading a file and thawing a job have in common. */
#pragma once

#include "config/config.h"
#include "config/field.h"

/* A config with the service's defaults, and no connection or job. */
Config *config_new(const char *path);

gboolean config_read_connection(Config *config, Reader *reader, const char *name, const Node *node,
                                GError **error);

/* Adds the job with its keys read, but not yet checked against each other. */
Job *config_read_job(Config *config, Reader *reader, const char *name, const Node *node, GError **error);
