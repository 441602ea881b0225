#include "base/zone.h"

/* From 1970, where TIMESTAMP columns start, to 2100. */
#define LAST_SECOND G_GINT64_CONSTANT(4102444800)

enum { SECONDS_A_DAY = 86400 };

gint64 zone_offset(GTimeZone *zone, gint64 second)
{
    return g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, second));
}

/* GLib tells no transitions, so they are searched for. */
static gint64 transition_between(GTimeZone *zone, gint64 before, gint64 after)
{
    for (gint64 offset = zone_offset(zone, before); after - before > 1;) {
        gint64 middle = before + (after - before) / 2;
        *(zone_offset(zone, middle) == offset ? &before : &after) = middle;
    }
    return after;
}

GArray *zone_stretches(GTimeZone *zone)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    Stretch last = {0, zone_offset(zone, 0)};
    g_array_append_val(stretches, last);
    /* No offset has lasted less than a week. */
    for (gint64 step = 7L * SECONDS_A_DAY, probe = step; probe < LAST_SECOND; probe += step) {
        if (zone_offset(zone, probe) == last.offset)
            continue;
        last = (Stretch){transition_between(zone, probe - step, probe), zone_offset(zone, probe)};
        g_array_append_val(stretches, last);
    }
    return stretches;
}

GArray *zone_repeats(GTimeZone *zone)
{
    GArray *repeats = g_array_new(FALSE, FALSE, sizeof(Repeat));
    g_autoptr(GArray) stretches = zone_stretches(zone);
    for (guint i = 1; i < stretches->len; i++) {
        const Stretch *stretch = &g_array_index(stretches, Stretch, i);
        if (stretch[-1].offset > stretch->offset)
            g_array_append_vals(
                repeats, &(Repeat){stretch->from, stretch[-1].offset - stretch->offset, stretch->offset}, 1);
    }
    return repeats;
}

Repeat zone_repeat_at(GTimeZone *zone, gint64 second)
{
    gint64 offset = zone_offset(zone, second), length = zone_offset(zone, second - SECONDS_A_DAY) - offset;
    if (length <= 0 || zone_offset(zone, second - length) == offset)
        return (Repeat){0};
    return (Repeat){transition_between(zone, second - length, second), length, offset};
}
