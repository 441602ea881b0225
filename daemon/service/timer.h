/* One-shot timers on the steady clock, which is that of g_get_monotonic_time. */
#pragma once

#include "base/moment.h"

#include <systemd/sd-event.h>

/* A timer that is not set yet. */
sd_event_source *timer_new(sd_event *loop, sd_event_time_handler_t ring, void *data);

/* Replaces any earlier setting. MICROS_MAX is never. */
void timer_set(sd_event_source *timer, Micros steady);
void timer_set_after(sd_event_source *timer, GTimeSpan delay);
