/* A time zone's offsets from UTC, and the hours that its clocks repeat. */
#pragma once

#include <glib.h>

/* From this second on, in UTC, the zone has this offset. */
typedef struct {
    gint64 from;
    gint64 offset;
} Stretch;

/* The second pass of an hour that the clocks repeat. In seconds; the length is 0 if there is none. */
typedef struct {
    gint64 from; /* in UTC */
    gint64 length;
    gint64 offset;
} Repeat;

/* In seconds, at that second in UTC. */
gint64 zone_offset(GTimeZone *zone, gint64 second);
/* An array of Stretch, from 1970 to 2100. */
GArray *zone_stretches(GTimeZone *zone);
/* An array of Repeat, for the same years. */
GArray *zone_repeats(GTimeZone *zone);
/* The second pass in which that second, in UTC, lies. */
Repeat zone_repeat_at(GTimeZone *zone, gint64 second);
