/* What the commands that run or plan a job share: --as-of, --verbose and progress. */
#pragma once

#include "session/session.h"

/* `text` may be NULL. */
gboolean parse_as_of(const char *text, Moment *as_of, GError **error);

/* Shows each statement's time, or on a terminal the stage of a run that has lasted a while. */
Observer observer_new(gboolean verbose);

/* Wipes the line of progress, so that something else can be printed. */
void observer_finish(void);
