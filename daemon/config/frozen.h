/* A frozen job is one line of JSON in the job file's own shape, so the same tables read it back. */
#pragma once

#include "config/config.h"

/* One job with its connections as text, which may hold a password. Equal jobs give equal text. */
char *config_freeze_job(const Config *config, const Job *job);
/* A config with just that job, whatever the files and the environment have become since. It has no socket. */
Config *config_thaw(const char *frozen, GError **error);
