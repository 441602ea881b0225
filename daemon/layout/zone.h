/* Converts between UTC and the job's time zone for an engine that does not know the zone, by writing the
 * zone's offsets into the statement. */
#pragma once

#include "layout/layout.h"

const char *shift_zone(const Layout *layout, const char *time, const char *as_written, gboolean from_wall);
