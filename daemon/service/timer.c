#include "service/timer.h"

/* sd-event's default of 250 ms would swallow a short poll. */
#define ACCURACY G_TIME_SPAN_MILLISECOND

sd_event_source *timer_new(sd_event *loop, sd_event_time_handler_t ring, void *data)
{
    sd_event_source *timer = NULL;
    int status = sd_event_add_time(loop, &timer, CLOCK_MONOTONIC, UINT64_MAX, ACCURACY, ring, data);
    /* Once the loop has its clock this fails only for want of memory, at which GLib ends the process too. */
    if (status < 0)
        g_error("cannot make a timer: %s", g_strerror(-status));
    return timer;
}

void timer_set(sd_event_source *timer, Micros steady)
{
    sd_event_source_set_time(timer, steady == MICROS_MAX ? UINT64_MAX : (uint64_t)MAX(steady, 0));
    sd_event_source_set_enabled(timer, SD_EVENT_ONESHOT);
}

void timer_set_after(sd_event_source *timer, GTimeSpan delay)
{
    timer_set(timer, g_get_monotonic_time() + delay);
}
