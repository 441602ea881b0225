#include "load/takeover.h"

#include "base/error.h"

gboolean read_newest_start(const Dimension *dim, Micros *newest, GError **error)
{
    Writer *writer = dim->writer;
    Moment start = {.micros = MICROS_MIN};
    const char *text =
        sql_piece(writer, "time_text", sql_piece(writer, "highest", writer_value(writer, "d_start")));
    gboolean read = !dim->layout->valid_from
        || session_time(dim->session, sql_statement(writer, "newest_start", "text", text), &start, error);
    *newest = start.micros;
    return read;
}

gboolean check_flag_values(const Dimension *dim, GError **error)
{
    Writer *writer = dim->writer;
    const FlagColumn *flag = &dim->layout->current;
    if (!flag->column)
        return TRUE;
    const char *value = sql_member(writer, "d", flag->column->name), *target = writer_value(writer, "target");
    gboolean any_known = FALSE, any_set = FALSE;
    if (!session_has_row(dim->session, target,
                         sql_piece(writer, "among", value, sql_format(writer, "%s, %s", flag->yes, flag->no)),
                         &any_known, error)
        || (!any_known
            && !session_has_row(dim->session, target, sql_piece(writer, "is_not_null", value), &any_set,
                                error)))
        return FALSE;
    if (!any_set)
        return TRUE;
    error_set(error, ERROR_WRONG, "target.current_flag: no row of %s has %s or %s in column %s",
              dim->store->target->name, flag->yes, flag->no, flag->column->name);
    return error_hint(
        error,
        "give the values that the table uses as `current` and `expired`; `scdd init` reads them from it");
}
