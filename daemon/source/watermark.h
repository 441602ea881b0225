/* source.watermark: which rows are still unread, and how far a run has read. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* The condition for the rows `r` at or past the watermark, which may be NULL. */
const char *source_unread(const Session *session, const Input *input, const char *watermark);
/* NULL if the job has none yet, or had it on another column. */
const char *stored_watermark(const Source *source, const Progress *progress);
/* A digest of what decides which rows the source has. */
const char *read_as(Writer *writer, const Source *source);
/* For a watermark that is a time, the clock of the source's database as the column would hold it; else NULL.
 */
gboolean read_ceiling(const Dimension *dim, const Input *input, const char **ceiling, GError **error);
/* An earlier release let a row from the future carry the watermark with it. */
gboolean is_past_ceiling(const char *watermark, const char *ceiling);
/* After a change of `query` or `where`: of the rows in WORK_RAW below the watermark, keeps those whose keys
 * have no version. */
gboolean drop_old_rows(const Dimension *dim, const Input *input, const char *watermark, GError **error);
/* Moves the progress past the good rows of WORK_RAW, from `watermark` on but not beyond `ceiling`. */
gboolean advance_watermark(const Dimension *dim, const Input *input, const char *watermark,
                           const char *ceiling, Progress *progress, GError **error);
