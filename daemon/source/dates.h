/* snapshot_at: which of the source's dates are still to load. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* The dates in WORK_STAGED, oldest first: an array of Micros that lives as long as the store. */
const GArray *list_dates(const Dimension *dim, GError **error);
/* Rows dated at the open end are bad, and say nothing about the keys that they lack. */
gboolean is_past_open(const Layout *layout, Micros date);
/* A mistyped year would make every later snapshot look old. */
gboolean check_dates(const Layout *layout, const GArray *dates, const Progress *progress, GError **error);
/* Names the dates that are skipped although they were never loaded; NULL if there are none. */
const char *name_skipped_dates(Writer *writer, const GArray *dates, const Progress *progress);
/* Makes this date the newest that was loaded. */
void note_date(Writer *writer, Micros date, Progress *progress);
/* A run's record lacks the list of dates, so undo takes it from the progress that the job has now. */
Progress with_dates_of(Writer *writer, Progress restored, const Progress *now);
