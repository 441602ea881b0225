/* Five-field cron expressions: minute, hour, day of the month, month, day of the week. */
#pragma once

#include "base/moment.h"

/* Bit n of a field is set when the value n matches. Sunday is 0. */
typedef struct {
    guint64 minutes;
    guint64 hours;
    guint64 days;
    guint64 months;
    guint64 weekdays;
    gboolean either_day; /* neither field of days starts with "*", so one match is enough */
} Cron;

/* Reads numbers, names, ranges, steps and lists, or a word such as "@daily". An expression that matches no
   date is an error. */
gboolean cron_parse(const char *text, Cron *cron, GError **error);

/* The first matching time strictly after `after_utc`, in UTC; MICROS_MAX past the year 9999. A time that the
   zone's clocks skip comes as they jump, and one that they repeat comes the first time only. */
Micros cron_next(const Cron *cron, GTimeZone *zone, Micros after_utc);
