/* Calls a function in another thread after a while, unless it is stopped first. */
#pragma once

#include <glib.h>

typedef struct Alarm Alarm;
/* Returns the time until it is to be called again, or 0. */
typedef GTimeSpan (*AlarmFunction)(gpointer data);

Alarm *alarm_start(GTimeSpan delay, AlarmFunction function, gpointer data);
/* Waits for a call that is under way. */
void alarm_stop(Alarm *alarm);
