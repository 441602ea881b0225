#include "layout/zone.h"

#include "base/zone.h"

/* A binary search, in SQL. A reading of the wall clock in a repeated hour is of its first pass. */
static const char *choose_offset(Writer *writer, const Stretch *stretches, guint count, const char *time,
                                 gboolean from_wall)
{
    if (count == 1)
        return sql_number(writer, from_wall ? -stretches->offset : stretches->offset);
    const Stretch *middle = stretches + count / 2;
    Micros bound =
        (middle->from + (from_wall ? MAX(middle->offset, middle[-1].offset) : 0)) * G_TIME_SPAN_SECOND;
    return sql_piece(
        writer, "choose",
        sql_piece(writer, "less", time, sql_piece(writer, "time_literal", micros_format(bound, 6).text)),
        choose_offset(writer, stretches, count / 2, time, from_wall),
        choose_offset(writer, middle, count - count / 2, time, from_wall));
}

const char *shift_by_offsets(const Layout *layout, const char *time, const char *as_written,
                             gboolean from_wall)
{
    Writer *writer = layout->writer;
    g_autoptr(GArray) stretches = zone_stretches(layout->job->timezone);
    if (stretches->len == 1 && !g_array_index(stretches, Stretch, 0).offset)
        return time;
    const char *offset = choose_offset(writer, (Stretch *)stretches->data, stretches->len,
                                       sql_piece(writer, "zone_subject", time), from_wall);
    return sql_piece(writer, "shift_zone", time, offset, as_written);
}

const char *shift_zone(const Layout *layout, const char *time, const char *as_written, gboolean from_wall)
{
    return layout->shifts_zone ? shift_by_offsets(layout, time, as_written, from_wall) : time;
}

/* A binary search for the second pass that holds the second: its last time on the wall, or its length. */
static const char *choose_repeat(Writer *writer, const Repeat *repeats, guint count, const char *second,
                                 gboolean as_length)
{
    const Repeat *middle = repeats + count / 2;
    if (count > 1)
        return sql_piece(writer, "choose", sql_piece(writer, "less", second, number_text(middle->from).text),
                         choose_repeat(writer, repeats, count / 2, second, as_length),
                         choose_repeat(writer, middle, count - count / 2, second, as_length));
    gint64 end = middle->from + middle->length;
    return sql_piece(writer, "if_within", second, number_text(middle->from).text, number_text(end).text,
                     as_length
                         ? sql_number(writer, middle->length)
                         : sql_piece(writer, "time_literal",
                                     micros_format((end + middle->offset) * G_TIME_SPAN_SECOND - 1, 6).text));
}

static const char *find_repeat(const Layout *layout, const char *second, gboolean as_length)
{
    Writer *writer = layout->writer;
    g_autoptr(GArray) repeats = zone_repeats(layout->job->timezone);
    return sql_piece(writer, "with_subject", second,
                     choose_repeat(writer, (Repeat *)repeats->data, repeats->len,
                                   sql_piece(writer, "zone_subject", second), as_length));
}

const char *instants_of(Writer *writer, GTimeZone *zone, const Column *column)
{
    const char *piece = column->unit ? "with_subject"
        : column->holds_utc
        ? "utc_epoch"
        : sql_for_kind(writer, "epoch", kind_is_text(column->kind) ? KIND_TEXT : column->kind);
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
                      sql_piece(layout->writer,
                                sql_for_kind(layout->writer, "as_number",
                                             kind_is_text(column->kind) ? KIND_TEXT : column->kind),
                                value),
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
