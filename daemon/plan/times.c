/* Times, between the columns that hold them and the one type that a run works in. */
#include "plan/terms.h"

#include <string.h>

/* Whether the column's values compare with those of a work table without being converted. */
static gboolean is_trusted(const Dialect *dialect, const Column *column)
{
    const char *recast = dialect_fact(dialect, "recast_times");
    return !dialect_can(dialect, "times_are_text")
        && !(recast && g_regex_match_simple(recast, column->type, 0, 0));
}

const char *read_time(const Plan *plan, const Column *column, const char *value)
{
    const Dialect *dialect = writer_dialect(plan->writer);
    gboolean is_timestamp = column->kind == KIND_TIMESTAMP || column->kind == KIND_ZONED;
    gboolean same_frame =
        !dialect_piece(dialect, "zoned_time_type") || (column->kind == KIND_ZONED) == plan->layout->in_utc;
    if (!(is_timestamp && same_frame && column->digits <= 6 && is_trusted(dialect, column)))
        value = sql_piece(plan->writer, sql_for_kind(plan->writer, "read_time", column->kind), value);
    return column->kind == KIND_ZONED ? shift_zone(plan, value, value, FALSE) : value;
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

const char *tick_of(const Plan *plan, const Column *column, const char *time)
{
    gboolean trusted = column && is_trusted(writer_dialect(plan->writer), column);
    gboolean coarse = trusted && tick_of_column(plan->writer, column) >= plan->layout->tick;
    return coarse ? time : cut_time(plan->writer, time, plan->layout->tick);
}

/* A day is added as a day, since in a zone with daylight saving it is not always 24 hours. */
const char *shift_time(Writer *writer, const char *time, GTimeSpan span)
{
    if (span % G_TIME_SPAN_DAY == 0)
        return span ? sql_piece(writer, "add_days", time, sql_number(writer, span / G_TIME_SPAN_DAY)) : time;
    return sql_piece(writer, "add_microseconds", time, sql_number(writer, span));
}

const char *store_time(const Plan *plan, const Column *column, const char *time, GTimeSpan tick)
{
    if (!column)
        return null_like(plan->writer, NULL);
    if (column->kind == KIND_ZONED)
        time = shift_zone(plan, time, time, TRUE);
    int digits = digits_of(tick);
    int length = tick == G_TIME_SPAN_DAY && column->kind != KIND_TIMESTAMP ? 10 : digits ? 20 + digits : 19;
    return sql_piece(plan->writer, "store_time", time, sql_number(plan->writer, length), column->type);
}

void append_listed_time(const Plan *plan, GString *out, Micros time)
{
    sql_append(plan->writer, out, plan->layout->in_utc ? "listed_utc" : "listed_time",
               micros_format(time, 6).text);
}

const char *time_literal(const Plan *plan, Micros time)
{
    return sql_piece(plan->writer, plan->layout->in_utc ? "utc_literal" : "time_literal",
                     micros_format(time, 6).text);
}

const char *version_start(const Plan *plan, const char *owner)
{
    const Column *column = plan->layout->valid_from;
    if (!column)
        return sql_piece(plan->writer, "null_as", writer_value(plan->writer, "work_time"));
    return read_time(plan, column, sql_member(plan->writer, owner, column->name));
}

const char *version_end(const Plan *plan, const char *owner)
{
    const Column *column = plan->layout->valid_to;
    if (!column)
        return sql_piece(plan->writer, "null_as", writer_value(plan->writer, "work_time"));
    const char *end = read_time(plan, column, sql_member(plan->writer, owner, column->name));
    if (!plan->layout->job->target.valid_to.inclusive)
        return end;
    /* The last day has no next. */
    const char *is_last = sql_piece(plan->writer, "at_least", end,
                                    sql_piece(plan->writer, "time_literal", "9999-12-31 00:00:00.000000"));
    return sql_piece(plan->writer, "choose", is_last, end,
                     shift_time(plan->writer, tick_of(plan, column, end), plan->layout->tick));
}

/* `open` as the column can hold it, on the job's wall clock. */
static Micros open_on_wall(const Plan *plan)
{
    const Job *job = plan->layout->job;
    return micros_cut(moment_on_wall(job->target.valid_to.open, job->timezone),
                      tick_of_column(plan->writer, plan->layout->valid_to));
}

const char *version_is_open(const Plan *plan, const char *owner)
{
    Writer *writer = plan->writer;
    const Column *column = plan->layout->valid_to;
    if (!column)
        return sql_word(writer, "always");
    const char *end = sql_member(writer, owner, column->name);
    SqlList ways = sql_list(writer);
    if (!column->required || !plan->layout->job->target.valid_to.open.set)
        sql_add(ways, sql_piece(writer, "is_null", end));
    if (plan->layout->job->target.valid_to.open.set) {
        Micros open = layout_time(plan->layout, (Moment){.set = TRUE, .micros = open_on_wall(plan)});
        sql_add(ways, sql_piece(writer, "at_least", read_time(plan, column, end), time_literal(plan, open)));
    }
    return sql_any(ways);
}

const char *stored_start(const Plan *plan, const char *time)
{
    return store_time(plan, plan->layout->valid_from, time, plan->layout->tick);
}

const char *stored_end(const Plan *plan, const char *time)
{
    GTimeSpan tick = plan->layout->tick;
    gboolean inclusive = plan->layout->job->target.valid_to.inclusive;
    return store_time(plan, plan->layout->valid_to, inclusive ? shift_time(plan->writer, time, -tick) : time,
                      tick);
}

const char *stored_open(const Plan *plan)
{
    const Layout *layout = plan->layout;
    if (!layout->valid_to || !layout->job->target.valid_to.open.set)
        return null_like(plan->writer, layout->valid_to);
    /* Where times are text, people look for it as they wrote it. */
    Micros open = open_on_wall(plan);
    const char *literal = time_literal(plan, layout_time(layout, (Moment){.set = TRUE, .micros = open}));
    if (layout->valid_to->kind == KIND_ZONED)
        literal = shift_zone(plan, literal, literal, TRUE);
    return sql_piece(plan->writer, "store_time", literal,
                     sql_number(plan->writer, (gint64)strlen(micros_show(open).text)),
                     layout->valid_to->type);
}
