/* `scdd log`, `rejects`, `pause` and `resume`, which need only scdd's own tables. */
#pragma once

#include "command/plan.h"

/* The job's newest runs, newest first. */
gboolean list_runs(const Job *job, gint64 most, ResultListener listener, gpointer data, GError **error);
/* Each as {job, run, rejected_at, reason, row}. */
gboolean list_rejects(const Job *job, ObjectListener listener, gpointer data, GError **error);
gboolean store_pause(const Job *job, gboolean paused, GError **error);
