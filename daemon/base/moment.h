/* Times as microseconds since 1970, and their ISO 8601 text. */
#pragma once

#include <glib.h>

/* Read off a clock in UTC or on a wall; the holder knows which. */
typedef gint64 Micros;

#define MICROS_MIN G_MININT64 /* before every time */
#define MICROS_MAX G_MAXINT64 /* after every time */

/* An engine's own infinity and -infinity. They leave room to add a duration. */
#define INFINITELY_LATE ((Micros)1 << 62)
#define INFINITELY_EARLY (-INFINITELY_LATE)
#define micros_is_infinite(time) ((time) >= INFINITELY_LATE || (time) <= INFINITELY_EARLY)
#define FIRST_DAY (-719162 * G_TIME_SPAN_DAY)       /* 0001-01-01 */
#define LAST_MOMENT (2932897 * G_TIME_SPAN_DAY - 1) /* the end of the year 9999 */

/* A time as somebody wrote it. */
typedef struct {
    gboolean set;
    gboolean zoned; /* it had an offset, and `micros` is in UTC */
    Micros micros;
} Moment;

/* Reads a date, or a date and time with "T" or a space and an optional offset, in the years 1 to 9999.
   Digits past the microsecond are cut. */
gboolean moment_parse(const char *text, Moment *moment);

/* What the clocks of `zone` showed at that moment. */
Micros moment_on_wall(Moment moment, GTimeZone *zone);

/* The moment in UTC, taking one without an offset to be in `zone`, and of a repeated hour's first pass. */
Micros moment_in_utc(Moment moment, GTimeZone *zone);

/* Cuts down, never up, to a multiple of `tick`. */
Micros micros_cut(Micros time, GTimeSpan tick);

typedef struct {
    char text[40];
} TimeText;

/* "2024-01-31 09:30:00.250" with exactly `digits` of fraction; the date alone for negative digits. */
TimeText micros_format(Micros time, int digits);

/* The shortest form that loses nothing, for people. */
TimeText micros_show(Micros time);

/* "2024-01-31T09:30:00.250000Z", for JSON. */
TimeText micros_iso_utc(Micros time);
/* Like moment_on_wall, but time never goes back: all of a repeated hour's second pass is its last
 * microsecond. */
Micros moment_on_steady_wall(Moment moment, GTimeZone *zone);
/* The earliest that the zone's clocks show from this reading on: in a repeated hour, its start. */
Micros earliest_from(Micros wall, GTimeZone *zone);
/* Like moment_parse, and also "infinity" and "-infinity". */
gboolean moment_parse_endless(const char *text, Moment *moment);
