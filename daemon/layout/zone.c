#include "layout/zone.h"

#include "base/zone.h"
#include "layout/columns.h"
#include "sqlgen/list.h"

/* A value that holds from a second since 1970 until the next step. The first holds for all that is earlier.
 */
typedef struct {
    gint64 from;
    const char *value;
} Step;

/* A binary search, in SQL, for a time or for its seconds. */
static const char *search_steps(Writer *writer, const Step *steps, guint count, const char *subject,
                                gboolean is_time)
{
    if (count == 1)
        return steps->value;
    const Step *middle = steps + count / 2;
    const char *bound = is_time
        ? sql_piece(writer, "time_literal", micros_format(middle->from * G_TIME_SPAN_SECOND, 6).text)
        : sql_number(writer, middle->from);
    return sql_piece(writer, "choose", sql_piece(writer, "less", subject, bound),
                     search_steps(writer, steps, count / 2, subject, is_time),
                     search_steps(writer, middle, count - count / 2, subject, is_time));
}

/* The engine's own search names the subject once, and not for each of hundreds of steps. */
static const char *value_of_step(Writer *writer, const GArray *steps, const char *own_search,
                                 const char *subject, gboolean is_time)
{
    const Step *all = (const Step *)steps->data;
    if (steps->len == 1 || !dialect_piece(writer_dialect(writer), own_search))
        return search_steps(writer, all, steps->len, sql_piece(writer, "zone_subject", subject), is_time);
    SqlList bounds = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < steps->len; i++) {
        sql_add(bounds, i ? sql_number(writer, all[i].from) : NULL);
        sql_add(values, all[i].value);
    }
    return sql_piece(writer, own_search, subject, sql_commas(bounds), sql_commas(values));
}

const char *shift_by_offsets(const Layout *layout, const char *time, const char *as_written,
                             gboolean from_wall)
{
    Writer *writer = layout->writer;
    g_autoptr(GArray) stretches = zone_stretches(layout->job->timezone);
    const Stretch *all = (const Stretch *)stretches->data;
    if (stretches->len == 1 && !all->offset)
        return time;
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    for (guint i = 0; i < stretches->len; i++) {
        /* A reading of the wall clock in a repeated hour is of its first pass. */
        Step step = {all[i].from + (from_wall && i ? MAX(all[i].offset, all[i - 1].offset) : 0),
                     sql_number(writer, from_wall ? -all[i].offset : all[i].offset)};
        g_array_append_val(steps, step);
    }
    return sql_piece(writer, "shift_zone", time, value_of_step(writer, steps, "offset_in_steps", time, TRUE),
                     as_written);
}

const char *shift_zone(const Layout *layout, const char *time, const char *as_written, gboolean from_wall)
{
    return layout->shifts_zone ? shift_by_offsets(layout, time, as_written, from_wall) : time;
}

/* Of the second pass that holds the second, if any: its last time on the wall, or its length. */
static const char *find_repeat(const Layout *layout, const char *second, gboolean as_length)
{
    Writer *writer = layout->writer;
    g_autoptr(GArray) repeats = zone_repeats(layout->job->timezone);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));
    Step outside = {0, sql_word(writer, "null")};
    g_array_append_val(steps, outside);
    for (guint i = 0; i < repeats->len; i++) {
        const Repeat *repeat = &g_array_index(repeats, Repeat, i);
        outside.from = repeat->from + repeat->length;
        Micros last = (outside.from + repeat->offset) * G_TIME_SPAN_SECOND - 1;
        Step within = {repeat->from,
                       as_length ? sql_number(writer, repeat->length)
                                 : sql_piece(writer, "time_literal", micros_format(last, 6).text)};
        g_array_append_val(steps, within);
        g_array_append_val(steps, outside);
    }
    return sql_piece(
        writer, "with_subject", second,
        value_of_step(writer, steps, as_length ? "length_in_steps" : "time_in_steps", second, FALSE));
}

const char *instants_of(Writer *writer, GTimeZone *zone, const Column *column)
{
    const char *piece = column->unit ? "with_subject"
        : column->holds_utc          ? "utc_epoch"
                                     : piece_reading(writer, "epoch", column);
    if (!dialect_piece(writer_dialect(writer), piece))
        return NULL;
    g_autoptr(GArray) repeats = zone_repeats(zone);
    return repeats->len ? piece : NULL;
}

const char *end_of_repeated_hour(const Layout *layout, const Column *column, const char *value)
{
    const char *piece = layout->in_utc ? NULL : instants_of(layout->writer, layout->job->timezone, column);
    if (piece && column->unit)
        return find_repeat(
            layout,
            sql_piece(layout->writer, "in_seconds",
                      sql_piece(layout->writer, piece_reading(layout->writer, "as_number", column), value),
                      sql_number(layout->writer, G_TIME_SPAN_SECOND / column->unit)),
            FALSE);
    return piece ? find_repeat(layout, sql_piece(layout->writer, piece, value), FALSE) : NULL;
}

const char *in_first_pass(const Layout *layout, const Column *column, const char *value, const char *time)
{
    Writer *writer = layout->writer;
    const char *instant = instants_of(writer, layout->job->timezone, &(Column){.kind = KIND_ZONED});
    if (!layout->in_utc || column->unit || column->kind == KIND_ZONED || !instant
        || !dialect_piece(writer_dialect(writer), "seconds_earlier"))
        return time;
    const char *moved = sql_piece(writer, "seconds_earlier", time,
                                  find_repeat(layout, sql_piece(writer, instant, time), TRUE));
    const char *own = instants_of(writer, layout->job->timezone, column);
    return own ? sql_piece(writer, "choose", sql_piece(writer, "is_null", sql_piece(writer, own, value)),
                           moved, time)
               : moved;
}
