/* Without changed_at, a row whose watermark is NULL is read by every run. It must not replace what a row with
 * a value brought, so such a job keeps a table of the keys that have had one. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* Whether the job's rows take the run's time, and are chosen by a watermark. */
gboolean may_need_marks(const Layout *layout);
/* Whether WORK_RAW has a row whose watermark is NULL. */
gboolean has_unmarked_rows(const Dimension *dim, gboolean *any, GError **error);
/* Takes the rows without a watermark whose keys are marked out of the run. They still count as read. */
gboolean hide_unmarked_rows(const Dimension *dim, const State *state, gint64 *hidden, GError **error);
/* Marks the keys of the good rows that have a watermark. To be called before the target is written. */
gboolean add_marks(const Dimension *dim, const State *state, GError **error);
