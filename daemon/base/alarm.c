#include "base/alarm.h"

struct Alarm {
    GMutex lock;
    GCond stop;
    gboolean stopped;
    GTimeSpan delay;
    AlarmFunction function;
    gpointer data;
    GThread *thread;
};

static gboolean sleep_through(Alarm *alarm, GTimeSpan delay)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&alarm->lock);
    for (gint64 until = g_get_monotonic_time() + delay; !alarm->stopped;)
        if (!g_cond_wait_until(&alarm->stop, &alarm->lock, until))
            return TRUE;
    return FALSE;
}

static gpointer ring(gpointer data)
{
    Alarm *alarm = data;
    for (GTimeSpan delay = alarm->delay; delay && sleep_through(alarm, delay);)
        delay = alarm->function(alarm->data);
    return NULL;
}

Alarm *alarm_start(GTimeSpan delay, AlarmFunction function, gpointer data)
{
    Alarm *alarm = g_new(Alarm, 1);
    *alarm = (Alarm){.delay = delay, .function = function, .data = data};
    alarm->thread = g_thread_new("alarm", ring, alarm);
    return alarm;
}

void alarm_stop(Alarm *alarm)
{
    g_mutex_lock(&alarm->lock);
    alarm->stopped = TRUE;
    g_cond_signal(&alarm->stop);
    g_mutex_unlock(&alarm->lock);
    g_thread_join(alarm->thread);
    g_free(alarm);
}
