/* SQL that knows the job's time zone, because the zone's offsets are written into it. */
#pragma once

#include "layout/layout.h"

/* From UTC to the job's wall clock or back. `as_written` is the value that the time was read from. */
const char *shift_by_offsets(const Layout *layout, const char *time, const char *as_written,
                             gboolean from_wall);
/* The same, where the engine does not do it by itself. */
const char *shift_zone(const Layout *layout, const char *time, const char *as_written, gboolean from_wall);
/* The piece that gives a value of the column as seconds since 1970, or NULL for one without an offset. NULL
 * if the column holds no instants, or the zone repeats no hour. */
const char *instants_of(Writer *writer, GTimeZone *zone, const Column *column);
/* For a value in the second pass of a repeated hour, the hour's last time on the wall; else SQL's NULL. NULL
 * if no value of the column can be one, or if the target holds instants. */
const char *end_of_repeated_hour(const Layout *layout, const Column *column, const char *value);
/* An engine may take a value without an offset for the second pass. This moves its `time` to the first. */
const char *in_first_pass(const Layout *layout, const Column *column, const char *value, const char *time);
