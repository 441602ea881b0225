/* The records in scdd_runs. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

#include <math.h>

typedef void (*UndoEdit)(json_t *stored, json_t *names);

/* A statement that knows the run's {number} and {started_at}, and one more placeholder unless `key` is NULL.
 */
Statement *about_run(Writer *writer, const RunResult *result, const char *name, const char *key,
                     const char *value);
/* Gives the run its number, outside its transaction. */
gboolean record_start(const Store *store, RunResult *result, GError **error);
/* Also notes how long the run took. A `step` of 0 is none, so that undo passes over the run. */
gboolean record_finish(const Store *store, RunResult *result, gint64 step, const UndoState *undo,
                       GError **error);
/* Rolls the run back first. */
void record_failure(const Store *store, RunResult *result);
/* Removes the records, rejects and undo data that are past the job's retention. `floor` gets the next
 * undo_floor. */
gboolean record_expire(const Dimension *dim, const RunResult *result, const TargetState *state, gint64 *floor,
                       GError **error);
/* Gives the listener at most `most` runs of the job that are numbered below `before`. */
gboolean record_read(const Store *store, const char *job, gint64 before, gint64 most, ResultListener listener,
                     gpointer data, GError **error);
/* When the job's newest run started that has one of the statuses in that piece; 0 if there is none. */
gboolean read_last_start(const Store *store, const char *statuses, Micros *start, GError **error);
/* Edits what undo needs of each run that wrote to the target. */
gboolean record_edit_undo_states(const Store *store, UndoEdit edit, json_t *names, GError **error);
