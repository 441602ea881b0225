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
const char *name_skipped_dates(const Dimension *dim, const GArray *dates, const Progress *progress);
/* Adds the date to those that were loaded. */
void note_date(Writer *writer, Micros date, Progress *progress);
/* A run's record lacks the list of dates, so undo takes it from the progress that the job has now, less the
 * `backfilled` ones. */
Progress with_dates_of(Writer *writer, Progress restored, const Progress *now, const json_t *backfilled);
/* FALSE if no later date was loaded. */
gboolean find_next_loaded(const Progress *progress, Micros date, Micros *next);
/* The newest that was loaded and those after it; for a backfill also the older ones that never were. */
const GArray *dates_to_load(Writer *writer, const GArray *dates, const Progress *progress, gboolean backfill);
/* Refuses a date whose place in the history is not scdd's to give. */
gboolean check_backfill(const GArray *dates, const State *state, GError **error);
