/* `scdd changes`: the versions that runs wrote, from the journal. */
#pragma once

#include "command/plan.h"

/* Which runs of the job. With neither number it is the newest that changed the target. */
typedef struct {
    gint64 run;   /* or 0 */
    gint64 since; /* or negative */
} RunChoice;

/* Gives the listener each as {job, run, action, key, surrogate_key}, oldest run first. */
gboolean list_written(const Job *job, RunChoice choice, ObjectListener listener, gpointer data,
                      GError **error);
