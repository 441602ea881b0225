#include "load/takeover.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/times.h"
#include "sqlgen/list.h"

gboolean read_newest_start(const Dimension *dim, Micros *newest, GError **error)
{
    Writer *writer = dim->writer;
    Moment start = {.micros = MICROS_MIN};
    const char *text =
        sql_piece(writer, "time_text", sql_piece(writer, "highest", writer_value(writer, "d_start")));
    const Column *surrogate = dim->layout->surrogate_key;
    const char *last_first = surrogate && table_is_unique_on(dim->layout->target, surrogate)
        ? sql_word(writer, "newest_versions_first")
        : "";
    gboolean read = !dim->layout->valid_from
        || session_time(dim->session,
                        sql_statement(writer, "newest_start", "text", text, "last_first", last_first), &start,
                        error);
    *newest = start.micros;
    return read;
}

static gboolean add_value(const Cursor *row, gpointer values, G_GNUC_UNUSED GError **error)
{
    sql_add(*(SqlList *)values, sql_format(((SqlList *)values)->writer, "\"%.40s\"", cursor_text(row, 0)));
    return TRUE;
}

/* Other values than the job's would be mixed with its own, and no query would find them all. A current flag
 * never decides anything, so it passes if the table uses one of the two at all. */
static gboolean check_flag(const Dimension *dim, const FlagColumn *flag, const char *setting,
                           const char *keys, GError **error)
{
    Writer *writer = dim->writer;
    if (!flag->column)
        return TRUE;
    const char *value = sql_member(writer, "d", flag->column->name);
    const char *known = sql_piece(writer, "among", value, sql_format(writer, "%s, %s", flag->yes, flag->no));
    gboolean passes = FALSE;
    SqlList others = sql_list(writer);
    if ((flag == &dim->layout->current
         && !session_has_row(dim->session, writer_value(writer, "target"),
                             sql_piece(writer, "both", known, writer_value(writer, "d_has_key")), &passes,
                             error))
        || (!passes
            && !session_read(dim->session,
                             sql_statement(writer, "list_flag_values", "flag", value, "shown",
                                           for_kind(writer, "shown", flag->column, value), "known",
                                           sql_piece(writer, "or_no_key", known), "most", "5"),
                             add_value, &others, error)))
        return FALSE;
    if (!others.items->len)
        return TRUE;
    error_set(error, ERROR_WRONG, "%s: column %s of %s holds %s, but the job's values are %s and %s", setting,
              flag->column->name, dim->store->target->name, sql_join(others, ", "), flag->yes, flag->no);
    return error_hint(error, "give the values that the table uses as %s; `scdd init` reads them from it",
                      keys);
}

/* A table in which every version has ended, some only years from now, writes its open end as a date. */
static gboolean check_open_end(const Dimension *dim, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    gboolean any_open = TRUE;
    Moment end = {0};
    if (layout->plain || dim->job->sources || dim->job->target.valid_to.open.set)
        return TRUE;
    const char *text = sql_piece(
        writer, "time_text",
        sql_piece(writer, "highest", read_time(layout, layout->valid_to, writer_value(writer, "d_to"))));
    if (!session_has_row(
            dim->session, writer_value(writer, "target"),
            sql_piece(writer, "both", writer_value(writer, "d_has_key"), writer_value(writer, "d_is_open")),
            &any_open, error)
        || (!any_open
            && !session_time(dim->session, sql_statement(writer, "newest_end", "text", text), &end, error)))
        return FALSE;
    if (!end.set || end.micros < MAX(layout->run_at, g_get_real_time()) + 366 * G_TIME_SPAN_DAY * 2)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "no version of %s is open, and some end at %s, which looks like an open end",
              dim->store->target->name, micros_show(end.micros).text);
    return error_hint(error, "set target.valid_to.open to the time that stands for an open end");
}

gboolean is_takeover(const TargetState *state)
{
    return !state->had_rows || state->only_others_wrote;
}

gboolean check_takeover(const Dimension *dim, GError **error)
{
    return check_flag(dim, &dim->layout->current, "target.current_flag", "`current` and `expired`", error)
        && check_flag(dim, &dim->layout->deleted, "target.deleted_flag", "`deleted` and `live`", error)
        && check_flag(dim, &dim->layout->inferred, "target.inferred_flag", "`inferred` and `known`", error)
        && check_open_end(dim, error);
}
