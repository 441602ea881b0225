/* `scdd check`: whether a job fits its tables, and what may yet go wrong. */
#pragma once

#include "session/session.h"

/* Checks the dialects that the job's connections name. `warnings` may be NULL. */
gboolean check_dialects(const Job *job, GPtrArray *warnings, GError **error);
/* Checks the job against the database, and adds to `warnings`. */
gboolean check_job(const Job *job, GPtrArray *warnings, GError **error);
/* The job's source that does not exist yet and is among `targets`, which earlier jobs create; or NULL. */
const char *awaited_source(const Job *job, const GPtrArray *earlier_jobs);
