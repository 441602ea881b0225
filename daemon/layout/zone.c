#include "layout/zone.h"

/* From 1970, where TIMESTAMP columns start, to 2100. */
#define LAST_SECOND G_GINT64_CONSTANT(4102444800)

enum { SECONDS_A_DAY = 86400 };

typedef struct {
    gint64 from; /* in UTC */
    gint64 offset;
} Stretch;

static gint64 offset_at(GTimeZone *zone, gint64 second)
{
    return g_time_zone_get_offset(zone, g_time_zone_find_interval(zone, G_TIME_TYPE_UNIVERSAL, second));
}

/* GLib tells no transitions, so they are searched for: no offset has lasted less than a week. */
static GArray *stretches_of(GTimeZone *zone)
{
    GArray *stretches = g_array_new(FALSE, FALSE, sizeof(Stretch));
    Stretch last = {0, offset_at(zone, 0)};
    g_array_append_val(stretches, last);
    for (gint64 step = 7L * SECONDS_A_DAY, probe = step; probe < LAST_SECOND; probe += step) {
        if (offset_at(zone, probe) == last.offset)
            continue;
        gint64 before = probe - step, after = probe;
        while (after - before > 1) {
            gint64 middle = before + (after - before) / 2;
            *(offset_at(zone, middle) == last.offset ? &before : &after) = middle;
        }
        last = (Stretch){after, offset_at(zone, after)};
        g_array_append_val(stretches, last);
    }
    return stretches;
}

/* A binary search, in SQL. */
static const char *choose_offset(Writer *writer, const Stretch *stretches, guint count, const char *time,
                                 gboolean from_wall)
{
    if (count == 1)
        return sql_number(writer, from_wall ? -stretches->offset : stretches->offset);
    const Stretch *middle = stretches + count / 2;
    Micros bound = (middle->from + (from_wall ? middle->offset : 0)) * G_TIME_SPAN_SECOND;
    return sql_piece(
        writer, "choose",
        sql_piece(writer, "less", time, sql_piece(writer, "time_literal", micros_format(bound, 6).text)),
        choose_offset(writer, stretches, count / 2, time, from_wall),
        choose_offset(writer, middle, count - count / 2, time, from_wall));
}

const char *shift_zone(const Layout *layout, const char *time, const char *as_written, gboolean from_wall)
{
    Writer *writer = layout->writer;
    if (!layout->shifts_zone)
        return time;
    g_autoptr(GArray) stretches = stretches_of(layout->job->timezone);
    const char *offset = choose_offset(writer, (Stretch *)stretches->data, stretches->len,
                                       sql_piece(writer, "zone_subject", time), from_wall);
    return sql_piece(writer, "shift_zone", time, offset, as_written);
}
