/* source.watermark: which rows are still unread, and how far a run has read. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* The condition for the rows at or past the watermark, which may be NULL. */
const char *source_unread(Writer *writer, const Input *input, const char *watermark);
/* NULL if the job has none yet, or had it on another column. */
const char *stored_watermark(const Source *source, const Progress *progress);
/* Moves the progress past the good rows of WORK_RAW, which were read from `watermark` on. */
gboolean advance_watermark(const Dimension *dim, const char *watermark, Progress *progress, GError **error);
