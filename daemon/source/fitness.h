/* Whether a value from another database arrives unchanged. An engine may round or cut one without a word. */
#pragma once

#include "session/session.h"

/* A column of WORK_RAW that another database fills. */
typedef struct {
    const Column *column;
    const Dialect *dialect;
    GTimeZone *zone;
    gboolean same_engine; /* so the column holds whatever the source's does */
    gboolean dates_rows;  /* its times may be cut, like all that do */
} Landing;

/* The text to send for the value, which may be put in `room`; NULL if the column would not hold it unchanged.
 */
const char *fit_value(const Landing *landing, const char *text, gsize length, TimeText *room);
