#include "layout/times.h"

#include "layout/columns.h"
#include "layout/zone.h"

/* Whether the column's values compare with those of a work table without being converted. */
static gboolean is_trusted(const Dialect *dialect, const Column *column)
{
    return !dialect_can(dialect, "times_are_text")
        && !dialect_matches(dialect, "recast_times", column->type, 0);
}

const char *read_time(const Layout *layout, const Column *column, const char *value)
{
    const Dialect *dialect = writer_dialect(layout->writer);
    gboolean is_timestamp = column->kind == KIND_TIMESTAMP || column->kind == KIND_ZONED;
    gboolean same_frame =
        !dialect_piece(dialect, "zoned_time_type") || (column->kind == KIND_ZONED) == layout->in_utc;
    if (!(is_timestamp && same_frame && column->digits <= 6 && is_trusted(dialect, column)))
        value = sql_piece(layout->writer, piece_reading(layout->writer, "read_time", column), value);
    if (column->holds_utc)
        return shift_by_offsets(layout, value, value, FALSE);
    return column->kind == KIND_ZONED ? shift_zone(layout, value, value, FALSE) : value;
}

static int digits_of(GTimeSpan tick)
{
    int digits = 6;
    for (; tick > 1 && digits > 0; tick /= 10)
        digits--;
    return digits;
}

const char *cut_time(Writer *writer, const char *time, GTimeSpan tick)
{
    if (tick == 1)
        return time;
    if (tick == G_TIME_SPAN_DAY)
        return sql_piece(writer, "cut_to_day", time);
    return sql_piece(writer, "cut_fraction", time, sql_number(writer, tick),
                     sql_number(writer, digits_of(tick)),
                     sql_number(writer, digits_of(tick) ? 20 + digits_of(tick) : 19));
}

const char *tick_of(const Layout *layout, const Column *column, const char *time)
{
    gboolean trusted = column && is_trusted(writer_dialect(layout->writer), column);
    gboolean coarse = trusted && tick_of_column(layout->writer, column) >= layout->tick;
    return coarse ? time : cut_time(layout->writer, time, layout->tick);
}

const char *shift_time(Writer *writer, const char *time, GTimeSpan span)
{
    if (span % G_TIME_SPAN_DAY == 0)
        return span ? sql_piece(writer, "add_days", time, sql_number(writer, span / G_TIME_SPAN_DAY)) : time;
    return sql_piece(writer, "add_microseconds", time, sql_number(writer, span));
}

const char *store_time(const Layout *layout, const Column *column, const char *time, GTimeSpan tick)
{
    if (!column)
        return null_like(layout->writer, NULL);
    if (column->kind == KIND_ZONED)
        time = shift_zone(layout, time, time, TRUE);
    int digits = digits_of(tick);
    int length = tick == G_TIME_SPAN_DAY && column->kind != KIND_TIMESTAMP ? 10 : digits ? 20 + digits : 19;
    return sql_piece(layout->writer, "store_time", time, sql_number(layout->writer, length), column->type);
}

void append_listed_time(const Layout *layout, GString *out, Micros time)
{
    sql_append(layout->writer, out,
               layout->in_utc && !micros_is_infinite(time) ? "listed_utc" : "listed_time",
               micros_format(time, 6).text);
}

const char *time_literal(const Layout *layout, Micros time)
{
    return sql_piece(layout->writer,
                     layout->in_utc && !micros_is_infinite(time) ? "utc_literal" : "time_literal",
                     micros_format(time, 6).text);
}

/* Days begin on the job's wall clock, even where times are kept in UTC. */
static Micros cut_to_tick(const Layout *layout, Moment moment)
{
    if (layout->tick < G_TIME_SPAN_DAY)
        return micros_cut(layout_time(layout, moment), layout->tick);
    return layout_time(
        layout,
        (Moment){.set = TRUE,
                 .micros = micros_cut(moment_on_wall(moment, layout->job->timezone), layout->tick)});
}

const Layout *layout_at(const Layout *layout, Moment time)
{
    Layout *timed = layout_with(layout, "run_at", time_literal(layout, layout_time(layout, time)));
    timed->run_at = layout_time(layout, time);
    timed->run_tick = cut_to_tick(layout, time);
    writer_define(timed->writer, "run_tick", time_literal(layout, timed->run_tick));
    return timed;
}

const Layout *layout_until(const Layout *layout, Moment next)
{
    Layout *bounded = writer_copy(layout->writer, layout);
    bounded->until = cut_to_tick(layout, next);
    return bounded;
}

Micros first_start(const Layout *layout)
{
    Moment first = layout->job->target.valid_from.first;
    return first.set && !layout->plain && layout->feed != FEED_INTERVALS ? cut_to_tick(layout, first)
                                                                         : MICROS_MAX;
}
