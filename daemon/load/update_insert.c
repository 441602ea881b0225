#include "load/update_insert.h"

#include "load/batches.h"
#include "load/writes.h"
#include "sqlgen/joined.h"

static Statement *touch_batch(const Layout *layout, int touch, Range range)
{
    static const char *const names[] = {NULL, "close_versions", "rewrite_versions", "remove_rows"};
    Writer *writer = layout->writer;
    Joined write = joined_to(writer, sql_statement(writer, names[touch], RANGE_BOUNDS(range)),
                             writer_value(writer, "target"), writer_value(writer, "d_is_c"));
    if (touch == TOUCH_REMOVE)
        return joined_delete(&write);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Writes writes = writes_to(layout, table_column_at(layout->target, i));
        const char *value = touch == TOUCH_CLOSE ? writes.closed : writes.rewritten;
        if (value)
            joined_set(&write, sql_name(writer, table_column_at(layout->target, i)->name), value);
    }
    return joined_update(&write);
}

static const char *inserted_value(const Layout *layout, const Column *column, Opens opens)
{
    const Field *field = layout_field_of(layout, column);
    return field && field->role == ROLE_INHERIT && opens == OPENS_FRESH ? NULL
                                                                        : writes_to(layout, column).inserted;
}

const char *kinds_inserted(const Layout *layout, Opens opens)
{
    return layout_any_field(layout, ROLE_INHERIT)
        ? sql_number(layout->writer, opens)
        : sql_format(layout->writer, "%d, %d", OPENS_FRESH, OPENS_INHERITING);
}

static Statement *insert_batch(const Layout *layout, int opens, Range range)
{
    SqlList names = sql_list(layout->writer), values = sql_list(layout->writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *value = inserted_value(layout, column, opens);
        sql_add(names, value ? sql_name(layout->writer, column->name) : NULL);
        sql_add(values, value);
    }
    return sql_statement(layout->writer, "insert_versions", "names", sql_commas(names), "values",
                         sql_commas(values), "opens", kinds_inserted(layout, opens), RANGE_BOUNDS(range));
}

gboolean touch_versions(const ChangeSet *changes, Touch touch, GError **error)
{
    static const char *const stages[] = {NULL, "closing versions", "rewriting versions", "removing rows"};
    const Dimension *dim = changes->dim;
    RowSet rows = changes->tally.touch[touch];
    gint64 written;
    /* Some engines count only the rows whose values differ. */
    return in_batches(dim, stages[touch], rows, dim->job->batch_rows, touch_batch, touch, &written, error)
        && (touch == TOUCH_REWRITE || check_count(dim, stages[touch], written, rows.count, error));
}

gboolean insert_versions(const Dimension *dim, Opens opens, RowSet rows, GError **error)
{
    gint64 written;
    return in_batches(dim, "inserting versions", rows, dim->job->batch_rows, insert_batch, opens, &written,
                      error);
}

gboolean insert_all(const ChangeSet *changes, GError **error)
{
    const Tally *tally = &changes->tally;
    if (!layout_any_field(changes->dim->layout, ROLE_INHERIT))
        return insert_versions(changes->dim, OPENS_INHERITING, rows_inserting(tally), error);
    return insert_versions(changes->dim, OPENS_FRESH, tally->opens[OPENS_FRESH], error)
        && insert_versions(changes->dim, OPENS_INHERITING, tally->opens[OPENS_INHERITING], error);
}

gboolean update_and_insert(const ChangeSet *changes, GError **error)
{
    return touch_versions(changes, TOUCH_REMOVE, error) && touch_versions(changes, TOUCH_CLOSE, error)
        && touch_versions(changes, TOUCH_REWRITE, error) && insert_all(changes, error);
}
