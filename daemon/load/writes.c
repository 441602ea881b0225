#include "load/writes.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "session/session.h"
#include "sqlgen/list.h"

static const char *new_surrogate(const Layout *layout)
{
    const Column *column = layout->surrogate_key;
    switch (layout->surrogate) {
    case SURROGATE_SEQUENCE:
        return sql_piece(layout->writer, "next_in_sequence", layout->sequence,
                         sql_text(layout->writer, layout->sequence));
    case SURROGATE_COUNTED:
        return writer_value(layout->writer, "new_key");
    case SURROGATE_UUID:
        return sql_word(layout->writer,
                        column->length && column->length < 36
                            ? "short_uuid"
                            : sql_for_kind(layout->writer, "uuid", column->kind));
    default:
        return NULL;
    }
}

static const char *flag_value(const Layout *layout, const FlagColumn *flag, const char *bit)
{
    const char *value = sql_piece(layout->writer, "choose", sql_piece(layout->writer, "equal", bit, "1"),
                                  flag->yes, flag->no);
    return flag->column->kind == KIND_OTHER ? for_kind(layout->writer, "convert", flag->column, value)
                                            : value;
}

static const char *run_time_for(const Layout *layout, const Column *column)
{
    GTimeSpan tick = tick_of_column(layout->writer, column);
    return store_time(layout, column, cut_time(layout->writer, writer_value(layout->writer, "run_at"), tick),
                      tick);
}

static const char *end_of_closed(const Layout *layout)
{
    const char *at_hand = writer_value(layout->writer, "closed_at");
    return at_hand ? at_hand : stored_end(layout, "c.tick");
}

static Writes writes_to_own(const Layout *layout, const Column *column)
{
    if (column == layout->surrogate_key)
        return (Writes){new_surrogate(layout), NULL, NULL};
    if (column == layout->valid_from)
        return (Writes){"c.new_from", "c.new_from", NULL};
    if (column == layout->valid_to)
        return (Writes){"c.new_to", "c.new_to", end_of_closed(layout)};
    if (column == layout->version_number)
        return (Writes){"c.version_no", "c.version_no", NULL};
    if (column == layout->inserted_at)
        return (Writes){run_time_for(layout, column), NULL, NULL};
    if (column == layout->updated_at)
        return (Writes){run_time_for(layout, column), run_time_for(layout, column),
                        run_time_for(layout, column)};
    if (column == layout->inferred.column)
        return (Writes){layout->inferred.no, layout->inferred.no, NULL};
    if (column == layout->deleted.column)
        return (Writes){flag_value(layout, &layout->deleted, "c.is_delete"),
                        flag_value(layout, &layout->deleted, "c.is_delete"), NULL};
    return (Writes){flag_value(layout, &layout->current, "c.is_open"),
                    flag_value(layout, &layout->current, "c.is_open"), layout->current.no};
}

Writes writes_to(const Layout *layout, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    const char *value = field ? work_column(layout->writer, "c", column) : NULL;
    Writes writes = {value, field && field->role != ROLE_KEY ? value : NULL, NULL};
    if (layout_is_own(layout, column))
        writes = writes_to_own(layout, column);
    if (column->updates_itself) {
        writes.rewritten = writes.rewritten ? writes.rewritten : target_column(layout, "d", column);
        writes.closed = writes.closed ? writes.closed : target_column(layout, "d", column);
    }
    return writes;
}

const char *next_value(const Layout *layout, const Column *column)
{
    Writer *writer = layout->writer;
    Writes writes = writes_to(layout, column);
    SqlList cases = sql_list(writer);
    sql_add(cases,
            writes.closed ? sql_piece(writer, "when_touch", sql_number(writer, TOUCH_CLOSE), writes.closed)
                          : NULL);
    sql_add(cases,
            writes.rewritten
                ? sql_piece(writer, "when_touch", sql_number(writer, TOUCH_REWRITE), writes.rewritten)
                : NULL);
    const char *held = target_column(layout, "d", column);
    return cases.items->len ? sql_piece(writer, "cases", sql_join(cases, " "), held) : held;
}

Statement *with_own_identities(const Layout *layout, Statement *insert)
{
    gboolean has_identity = FALSE;
    for (guint i = 0; i < layout->target->columns->len; i++)
        has_identity |= table_column_at(layout->target, i)->fills_itself
            && !table_column_at(layout->target, i)->has_default;
    if (!has_identity || !sql_has(layout->writer, "allow_identities"))
        return insert;
    return statement_append(statement_append(sql_plain(layout->writer, "allow_identities"), insert),
                            sql_plain(layout->writer, "forbid_identities"));
}

Statement *insert_into_target(const Layout *layout, const char *name, ValueOf value_of, gconstpointer data,
                              Range range)
{
    SqlList names = sql_list(layout->writer), values = sql_list(layout->writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *value = value_of(layout, data, column);
        sql_add(names, value ? sql_name(layout->writer, column->name) : NULL);
        sql_add(values, value);
    }
    return sql_statement(layout->writer, name, "names", sql_commas(names), "values", sql_commas(values),
                         RANGE_BOUNDS(range));
}
