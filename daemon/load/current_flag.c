#include "load/current_flag.h"

#include "layout/keys.h"

static gboolean starts_with_key_and_flag(const Layout *layout, const Index *index)
{
    for (guint i = 0; i <= layout->key_count; i++) {
        const Column *column = i < layout->key_count ? FIELD_AT(layout, i)->column : layout->current.column;
        guint place;
        if (!g_ptr_array_find_with_equal_func(index->columns, column->name, g_str_equal, &place)
            || place > layout->key_count)
            return FALSE;
    }
    return index->kind != INDEX_RESTRICTING;
}

gboolean can_join_by_flag(const Layout *layout)
{
    if (!layout->current.column || !layout->valid_to || !sql_has(layout->writer, "sample_unflagged"))
        return FALSE;
    for (guint i = 0; i < layout->target->indexes->len; i++)
        if (starts_with_key_and_flag(layout, layout->target->indexes->pdata[i]))
            return TRUE;
    return FALSE;
}

static const char *on_flag(const Layout *layout, const char *comparison)
{
    return sql_piece(layout->writer, comparison, target_column(layout, "d", layout->current.column),
                     layout->current.yes);
}

gboolean sample_unflagged(const Dimension *dim, const char *source, gint64 *versions, GError **error)
{
    return session_number(dim->session,
                          sql_statement(dim->writer, "sample_unflagged", "source", source, "most", "400",
                                        "same_key", target_key_equals(dim->layout, "d", "s"), "condition",
                                        on_flag(dim->layout, "is_not")),
                          versions, error);
}

Aside *ask_for_wrong_flag(const Dimension *dim, const char *source)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *is_wrong = sql_piece(writer, "choose", writer_value(writer, "d_is_open"),
                                     on_flag(layout, "is_not"), on_flag(layout, "equal"));
    return aside_ask(dim->store,
                     sql_statement(writer, source ? "find_wrong_flag" : "any_row", "table",
                                   writer_value(writer, "target"), "source", source ? source : "", "same_key",
                                   target_key_equals(layout, "d", "s"), "condition", is_wrong, "most", "1"),
                     TRUE);
}

const Dimension *joined_by_flag(const Dimension *dim)
{
    return dimension_with(dim, "d_is_open", on_flag(dim->layout, "equal"));
}
