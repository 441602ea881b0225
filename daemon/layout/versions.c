#include "layout/versions.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "sqlgen/list.h"

#include <string.h>

const char *version_start(const Layout *layout, const char *owner)
{
    const Column *column = layout->valid_from;
    if (!column)
        return sql_piece(layout->writer, "null_as", writer_value(layout->writer, "work_time"));
    return read_time(layout, column, sql_member(layout->writer, owner, column->name));
}

const char *version_end(const Layout *layout, const char *owner)
{
    const Column *column = layout->valid_to;
    if (!column)
        return sql_piece(layout->writer, "null_as", writer_value(layout->writer, "work_time"));
    const char *end = read_time(layout, column, sql_member(layout->writer, owner, column->name));
    if (!layout->job->target.valid_to.inclusive)
        return end;
    /* The last day has no next. */
    const char *is_last = sql_piece(layout->writer, "at_least", end,
                                    sql_piece(layout->writer, "time_literal", "9999-12-31 00:00:00.000000"));
    return sql_piece(layout->writer, "choose", is_last, end,
                     shift_time(layout->writer, tick_of(layout, column, end), layout->tick));
}

/* Where times are text, the open end is spelt like the column's other times. */
static GTimeSpan open_tick(const Layout *layout)
{
    return dialect_can(writer_dialect(layout->writer), "times_are_text")
        ? layout->tick
        : tick_of_column(layout->writer, layout->valid_to);
}

/* `open` as the column can hold it, on the job's wall clock. */
static Micros open_on_wall(const Layout *layout)
{
    const Job *job = layout->job;
    return micros_cut(moment_on_wall(job->target.valid_to.open, job->timezone), open_tick(layout));
}

static const char *open_literal(const Layout *layout)
{
    return time_literal(layout, layout_time(layout, (Moment){.set = TRUE, .micros = open_on_wall(layout)}));
}

const char *end_is_open(const Layout *layout, const char *end)
{
    Writer *writer = layout->writer;
    const Column *column = layout->valid_to;
    if (!column)
        return sql_word(writer, "always");
    SqlList ways = sql_list(writer);
    if (!column->required || !layout->job->target.valid_to.open.set)
        sql_add(ways, sql_piece(writer, "is_null", end));
    if (!layout->job->target.valid_to.open.set)
        return sql_any(ways);
    const char *is_late = sql_piece(writer, "at_least", read_time(layout, column, end), open_literal(layout));

    if (dialect_piece(writer_dialect(writer), "is_open_as_text")
        && open_on_wall(layout) % G_TIME_SPAN_SECOND == 0)
        is_late = sql_piece(
            writer, "is_open_as_text", end,
            sql_text(writer,
                     micros_format(open_on_wall(layout),
                                   layout->tick == G_TIME_SPAN_DAY && column->kind != KIND_TIMESTAMP ? -1 : 0)
                         .text),
            sql_text(writer, micros_format(open_on_wall(layout) - 2 * G_TIME_SPAN_DAY, -1).text), is_late);
    sql_add(ways, is_late);
    return sql_any(ways);
}

const char *version_is_open(const Layout *layout, const char *owner)
{
    return end_is_open(layout,
                       layout->valid_to ? sql_member(layout->writer, owner, layout->valid_to->name) : NULL);
}

const char *version_is_live(const Layout *layout, const char *owner)
{
    const FlagColumn *flag = &layout->deleted;
    if (!flag->column)
        return NULL;
    return sql_piece(layout->writer, "is_not", sql_member(layout->writer, owner, flag->column->name),
                     flag->yes);
}

const char *version_is_tombstone(const Layout *layout)
{
    const char *live = version_is_live(layout, "d");
    return live ? sql_piece(layout->writer, "choose", live, "0", "1") : "0";
}

const char *version_is_real(const Layout *layout)
{
    const FlagColumn *flag = &layout->inferred;
    const char *live = version_is_live(layout, "d");
    const char *known = flag->column
        ? sql_piece(layout->writer, "is_not", sql_member(layout->writer, "d", flag->column->name), flag->yes)
        : NULL;
    return live && known ? sql_piece(layout->writer, "both", live, known) : live ? live : known;
}

const char *version_has_number(const Layout *layout)
{
    return layout->version_number
        ? sql_piece(layout->writer, "is_not_null", target_column(layout, "d", layout->version_number))
        : NULL;
}

const char *version_is_current(const Layout *layout)
{
    Writer *writer = layout->writer;
    if (layout->until == MICROS_MAX || layout->plain)
        return writer_value(writer, "d_is_open");
    return sql_piece(writer, "holds_at", writer_value(writer, "run_tick"), writer_value(writer, "d_start"),
                     writer_value(writer, "d_is_open"), version_end(layout, "d"));
}

const char *version_has_key(const Layout *layout, const char *owner)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(terms,
                sql_piece(layout->writer, "is_not_null",
                          sql_member(layout->writer, owner, FIELD_AT(layout, i)->column->name)));
    sql_add(terms, is_of_member(layout, owner));
    return sql_all(terms);
}

const char *holds_at(const Layout *layout, const char *time)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    if (!layout->plain) {
        const char *start = writer_value(writer, "d_start");
        sql_add(terms,
                sql_piece(writer, "holds_at", time, start, writer_value(writer, "d_is_open"),
                          version_end(layout, "d")));
    }
    sql_add(terms, version_is_live(layout, "d"));
    return sql_all(terms);
}

const char *stored_start(const Layout *layout, const char *time)
{
    return store_time(layout, layout->valid_from, time, layout->tick);
}

const char *stored_end(const Layout *layout, const char *time)
{
    GTimeSpan tick = layout->tick;
    gboolean inclusive = layout->job->target.valid_to.inclusive;
    return store_time(layout, layout->valid_to, inclusive ? shift_time(layout->writer, time, -tick) : time,
                      tick);
}

const char *stored_open(const Layout *layout)
{
    if (!layout->valid_to || !layout->job->target.valid_to.open.set)
        return null_like(layout->writer, layout->valid_to);
    return store_time(layout, layout->valid_to, open_literal(layout), layout->tick);
}

const char *same_start(const Layout *layout, const char *start)
{
    const char *piece = lacks_key_index(layout) ? "same_time" : "same_start";
    return sql_piece(layout->writer, piece, writer_value(layout->writer, "d_from"), start);
}

gboolean surrogate_names_version(const Layout *layout)
{
    const Column *surrogate = layout->surrogate_key;
    return surrogate
        && (!layout->target->exists
            || (surrogate->required && table_is_unique_on(layout->target, surrogate)));
}

const char *is_named_version(const Layout *layout)
{
    Writer *writer = layout->writer;
    const Column *surrogate = layout->surrogate_key;
    if (surrogate_names_version(layout))
        return sql_piece(writer, "equal", target_column(layout, "d", surrogate), "c.old_key");
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(layout, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(layout, "c.old_from"));
    if (layout->valid_to)
        sql_add(terms,
                sql_piece(writer, "same_time", target_column(layout, "d", layout->valid_to), "c.old_to"));
    if (surrogate)
        sql_add(terms, same_value(writer, surrogate, target_column(layout, "d", surrogate), "c.old_key"));
    return sql_all(terms);
}
