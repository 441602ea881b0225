#include "layout/reading.h"

#include "layout/columns.h"
#include "layout/times.h"
#include "layout/zone.h"

const char *count_in(Writer *writer, const Column *column, const char *value)
{
    return sql_piece(writer, piece_reading(writer, "as_number", column), value);
}

static const char *counted_time(const Layout *layout, const Column *column, const char *value)
{
    Writer *writer = layout->writer;
    const char *count = count_in(writer, column, value);
    const char *time = sql_piece(
        writer, "if_within", count, sql_number(writer, (FIRST_DAY + G_TIME_SPAN_DAY) / column->unit),
        sql_number(writer, (LAST_MOMENT - G_TIME_SPAN_DAY) / column->unit),
        sql_piece(writer, "from_epoch",
                  sql_piece(writer, "in_microseconds", count, sql_number(writer, column->unit))));
    return layout->in_utc || !dialect_piece(writer_dialect(writer), "shift_zone")
        ? time
        : shift_by_offsets(layout, time, sql_text(writer, "1970-01-01Z"), FALSE);
}

const char *unless_zero_date(Writer *writer, const char *time, const char *computed)
{
    return computed != time && dialect_piece(writer_dialect(writer), "unless_zero_date")
        ? sql_piece(writer, "unless_zero_date", time, computed)
        : computed;
}

const char *plain_time_in(const Layout *layout, const Column *column, const char *value)
{
    const Dialect *dialect = writer_dialect(layout->writer);
    if (column->unit)
        return counted_time(layout, column, value);
    const char *time = read_time(layout, column, value);
    /* A text may end in an offset, and has then been read as UTC. */
    if (dialect_can(dialect, "times_are_text"))
        return shift_zone(layout, time, value, FALSE);
    if (kind_is_time(column->kind) && (column->kind == KIND_ZONED || column->holds_utc))
        return unless_zero_date(layout->writer, value, time);
    if (!kind_is_text(column->kind) || !dialect_can(dialect, "reads_offsets_as_utc"))
        return time;
    const char *shifted = shift_by_offsets(layout, time, value, FALSE);
    return shifted == time
        ? time
        : sql_piece(layout->writer, "choose", sql_piece(layout->writer, "has_offset", value), shifted, time);
}

const char *time_in(const Layout *layout, const Column *column, const char *value)
{
    const char *time = plain_time_in(layout, column, value),
               *hours_end = end_of_repeated_hour(layout, column, value);
    return hours_end ? sql_piece(layout->writer, "first_of", hours_end, time)
                     : in_first_pass(layout, column, value, time);
}

const char *time_in_second_pass(const Layout *layout, const Column *column, const char *value)
{
    Writer *writer = layout->writer;
    const char *hours_end = end_of_repeated_hour(layout, column, value);
    return hours_end ? sql_piece(writer, "choose", sql_piece(writer, "is_not_null", hours_end),
                                 plain_time_in(layout, column, value), sql_word(writer, "null"))
                     : null_like(writer, layout->second_pass);
}

const char *tick_in(const Layout *layout, const Column *column, const char *time)
{
    /* The end of a repeated hour is finer than any column. */
    return unless_zero_date(layout->writer, time,
                            instants_of(layout->writer, layout->job->timezone, column)
                                ? cut_time(layout->writer, time, layout->tick)
                                : tick_of(layout, column, time));
}
