/* The questions that a survey asks of the rows. */
#pragma once

#include "survey/surveyor.h"

/* The names with commas between them. It lives as long as the session. */
const char *column_names(const Surveyor *surveyor, const GPtrArray *columns);

/* Rows with a NULL in one of the columns do not count. The columns are looked up by their names. */
gboolean has_repeats(const Surveyor *surveyor, const Table *table, const GPtrArray *columns,
                     gboolean *repeats, GError **error);
gboolean has_nulls(const Surveyor *surveyor, const Table *table, const Column *column, gboolean *nulls,
                   GError **error);

/* Fills `versions` anew, by the own columns as they stand. */
gboolean sample_versions(Surveyor *surveyor, GError **error);

/* The source's keys and `changed_at`. */
GArray *sample_source(Surveyor *surveyor, GError **error);
