#include "load/join_buffer.h"

#include "session/catalog.h"

#include <string.h>

/* The buffer counts a TEXT or BLOB at its real size. */
static gint64 declared_bytes(const Column *column)
{
    enum { ANY_NUMBER = 8, WIDEST_CHARACTER = 4 };
    if (!column)
        return 0;
    if (!strstr(column->type, "char(") && !strstr(column->type, "binary("))
        return ANY_NUMBER;
    return column->collation && g_str_has_prefix(column->collation, "utf") ? WIDEST_CHARACTER * column->length
                                                                           : column->length;
}

/* Of the first fields. The join reads the source's own columns, or a copy in the target's types. */
static const char *declared_width(const Layout *layout, guint count)
{
    gint64 bytes = 0;
    for (guint i = 0; i < count; i++) {
        const Field *field = FIELD_AT(layout, i);
        bytes +=
            MAX(declared_bytes(field->column), declared_bytes(layout_source_of(INPUT_AT(layout, 0), field)));
    }
    return sql_number(layout->writer, bytes);
}

gboolean key_can_be_hashed(const Layout *layout)
{
    for (guint i = 0; sql_has(layout->writer, "most_rows_to_hash") && i < layout->key_count; i++)
        if (column_is_large_object(FIELD_AT(layout, i)->column))
            return FALSE;
    return TRUE;
}

/* A statement from a `dialect_dir` may give only the first. */
static gboolean take_limits(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    HashLimits *limits = data;
    limits->rows = cursor_number(row, 0);
    if (cursor_width(row) > 2)
        *limits = (HashLimits){limits->rows, cursor_number(row, 1), cursor_number(row, 2)};
    return FALSE;
}

gboolean read_hash_limits(const Dimension *dim, HashLimits *limits, GError **error)
{
    *limits = (HashLimits){.rows = G_MAXINT64, .keys = G_MAXINT64};
    if (!sql_has(dim->writer, "most_rows_to_hash"))
        return TRUE;
    if (!key_can_be_hashed(dim->layout)) {
        *limits = (HashLimits){0};
        return TRUE;
    }
    const Layout *layout =
        layout_with(dim->layout, "row_bytes", declared_width(dim->layout, dim->layout->fields->len));
    layout = layout_with(layout, "key_bytes", declared_width(layout, layout->key_count));
    return session_read(dim->session, about_table(layout->writer, "most_rows_to_hash", layout->target),
                        take_limits, limits, error);
}
