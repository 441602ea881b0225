/* Spans of time as people write them. */
#pragma once

#include <glib.h>

/* A thousand years: adding it to any time stays far from overflow. */
#define DURATION_MAX (365000 * G_TIME_SPAN_DAY)

/* Reads "500ms", "1.5h", "1h30m" or "0". The units are w, d, h, m, s, ms and us, largest first. */
gboolean duration_parse(const char *text, GTimeSpan *span);

/* Such as "1h30m". Nothing is rounded away, so duration_parse reads back any span that is not negative. */
char *duration_format(GTimeSpan span);
