#include "layout/erased.h"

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
