/* The service's log: entries with fields when standard error is the journal, and otherwise plain lines. */
#pragma once

#include <glib.h>
#include <syslog.h>

/* `priority` is syslog's. `job` may be NULL, and `run` 0. */
void log_write(int priority, const char *job, gint64 run, const char *format, ...) G_GNUC_PRINTF(4, 5);
