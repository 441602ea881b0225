#include "layout/erased.h"

#include "base/error.h"
#include "layout/columns.h"

const char *erased_mark(Writer *writer, const Column *column)
{
    return writer_own(writer, work_column_name('e', column->name), g_free);
}

gboolean may_be_erased(const Layout *layout, const Field *field)
{
    return layout->erased && field_is_loaded(field)
        && table_find(layout->erased, erased_mark(layout->writer, field->column), NULL);
}

const char *is_erased(const Layout *layout, const Field *field)
{
    return may_be_erased(layout, field)
        ? sql_piece(layout->writer, "equal",
                    sql_member(layout->writer, "r", erased_mark(layout->writer, field->column)), "1")
        : NULL;
}

const char *erased_value(const Layout *layout, const char *owner, const Field *field)
{
    g_autofree char *name = work_column_name('b', field->column->name);
    return sql_member(layout->writer, owner, name);
}

gboolean is_personal(const Layout *layout, const Column *column)
{
    for (GStrv name = layout->job->personal; name && *name; name++)
        if (table_find(layout->target, *name, NULL) == column)
            return TRUE;
    return FALSE;
}

const char *blank_for(const Layout *layout, const Column *column)
{
    const Pair *given = find_pair(layout->job->erased_as, column->name);
    if (!given || !given->value)
        return column->required ? NULL : sql_word(layout->writer, "null");
    return column->length && g_utf8_strlen(given->value, -1) > column->length
        ? NULL
        : literal_for(layout->writer, column, given->value);
}

static gboolean is_plainly_loaded(const Layout *layout, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    for (guint i = 0; field && i < field->inputs->len; i++)
        if (keeps_the_books(field->inputs->pdata[i], layout_source_of(field->inputs->pdata[i], field)))
            return FALSE;
    return layout->inputs->len ? field && field_is_loaded(field) : !layout_is_own(layout, column);
}

gboolean check_personal(const Layout *layout, GError **error)
{
    for (GStrv name = layout->job->personal; name && *name; name++) {
        const Column *column =
            find_named_column(layout->target, layout->target->name, "personal", *name, error);
        if (!column)
            return FALSE;
        if (!is_plainly_loaded(layout, column)) {
            error_set(error, ERROR_WRONG,
                      "personal: column %s is not loaded as a value, or it also dates or orders the rows",
                      column->name);
            return error_hint(
                error,
                "list only columns that the source fills; their `previous` and `latest` copies follow");
        }
        if (blank_for(layout, column))
            continue;
        const Pair *given = find_pair(layout->job->erased_as, column->name);
        if (given && given->value)
            return error_set(error, ERROR_WRONG, "erased_as: column %s is %s, and cannot hold \"%s\"",
                             column->name, column->type, given->value);
        error_set(error, ERROR_WRONG, "personal: column %s of %s is NOT NULL, so an erase cannot blank it",
                  column->name, layout->target->name);
        return error_hint(error, "give it a value under `erased_as`");
    }
    return TRUE;
}
