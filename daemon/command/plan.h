/* `scdd plan`: a run up to the point where it would write. */
#pragma once

#include "command/course.h"

/* Is only lent the object. */
typedef void (*ObjectListener)(json_t *object, gpointer data);

/* A page of the change set, with each column's old and new value. */
Statement *list_changes(const Findings *found, Range range);
/* The first half of a run, in a store that is open for reading. */
gboolean preview_run(const Store *store, const RunOptions *options, Findings *found, GError **error);
/* With `lists_rows`, the listener gets each row that is not unchanged. */
void plan_job(const Job *job, const RunOptions *options, ObjectListener listener, gpointer data,
              RunResult *result);
