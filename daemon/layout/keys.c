#include "layout/keys.h"

#include "layout/columns.h"
#include "sqlgen/list.h"

const char *target_column(const Layout *layout, const char *owner, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    if (!column || (owner && field && field->absent))
        return null_like(layout->writer, column);
    return sql_member(layout->writer, owner, column->name);
}

const char *key_columns(const Layout *layout, const char *owner)
{
    SqlList keys = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(keys, work_column(layout->writer, owner, FIELD_AT(layout, i)->column));
    return sql_commas(keys);
}

const char *target_key_columns(const Layout *layout, const char *owner)
{
    SqlList keys = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(keys, sql_member(layout->writer, owner, FIELD_AT(layout, i)->column->name));
    return sql_commas(keys);
}

const char *work_has_key(const Layout *layout, const char *owner)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(terms,
                sql_piece(layout->writer, "is_not_null",
                          work_column(layout->writer, owner, FIELD_AT(layout, i)->column)));
    return sql_all(terms);
}

const char *is_of_member(const Layout *layout, const char *owner)
{
    return layout->unknowns
        ? sql_piece(layout->writer, "null_or_not_among",
                    sql_member(layout->writer, owner, layout->surrogate_key->name), layout->unknowns)
        : NULL;
}

static const char *match_keys(const Layout *layout, const char *one, gboolean is_target, const char *other)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        const char *left =
            is_target ? sql_member(writer, one, column->name) : work_column(writer, one, column);
        sql_add(terms, sql_piece(writer, "equal", left, work_column(writer, other, column)));
    }
    sql_add(terms, is_target ? is_of_member(layout, one) : NULL);
    return sql_all(terms);
}

const char *keys_equal(const Layout *layout, const char *one, const char *other)
{
    return match_keys(layout, one, FALSE, other);
}

const char *target_key_equals(const Layout *layout, const char *target, const char *work)
{
    return match_keys(layout, target, TRUE, work);
}

const char *shown_key(const Layout *layout, const char *owner)
{
    SqlList values = sql_list(layout->writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        sql_add(values,
                for_kind(layout->writer, "shown", column, work_column(layout->writer, owner, column)));
    }
    return sql_commas(values);
}

gboolean lacks_key_index(const Layout *layout)
{
    for (guint i = 0; i < layout->key_count; i++)
        if (table_has_index_led_by(layout->target, FIELD_AT(layout, i)->column))
            return FALSE;
    return layout->target->exists;
}

const char *target_for_keys_of(const Layout *layout, const char *rows)
{
    return lacks_key_index(layout) ? sql_piece(layout->writer, "target_without_index", rows)
                                   : writer_value(layout->writer, "target");
}
