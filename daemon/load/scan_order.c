#include "load/scan_order.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/tables.h"
#include "load/known.h"
#include "sqlgen/list.h"

static const char *of_source(const Layout *layout)
{
    const Input *input = INPUT_AT(layout, 0);
    g_autoptr(GHashTable) fields = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < layout->fields->len; i++)
        g_hash_table_insert(fields, (gpointer)layout_source_of(input, FIELD_AT(layout, i)),
                            layout->fields->pdata[i]);
    SqlList columns = sql_list(layout->writer);
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const Field *field = g_hash_table_lookup(fields, table_column_at(input->shape, i));
        sql_add(columns, field ? work_column(layout->writer, "s", field->column) : NULL);
    }
    return sql_commas(columns);
}

static gboolean may_be_wide(const Column *column)
{
    enum { SHORT_TEXT = 16 };
    return kind_is_text(column->kind) ? !column->length || column->length > SHORT_TEXT
                                      : column->kind == KIND_BINARY || column->kind == KIND_OTHER;
}

/* All, or none if the join would have to carry a column that is wide and not compared, or is not the job's.
 */
static const char *of_target(const Layout *layout)
{
    const GPtrArray *all = journalled_columns(layout);
    SqlList columns = sql_list(layout->writer);
    for (guint i = 0; i < all->len; i++) {
        const Field *field = layout_field_of(layout, all->pdata[i]);
        gboolean is_compared = field && (field->role == ROLE_KEY || field_is_compared(field));
        if (!is_compared && may_be_wide(all->pdata[i]))
            return "";
        sql_add(columns, target_column(layout, "d", all->pdata[i]));
    }
    return all->len == layout->target->columns->len ? sql_commas(columns) : "";
}

const char *columns_in_scan_order(const Layout *layout)
{
    return dialect_piece(writer_dialect(layout->writer), "naming_first")
        ? sql_piece(layout->writer, "naming_first", of_source(layout), of_target(layout))
        : "";
}
