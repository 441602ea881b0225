#include "load/merge.h"

#include "layout/keys.h"
#include "load/batches.h"
#include "load/update_insert.h"
#include "load/writes.h"
#include "sqlgen/list.h"

static Statement *merge_batch(const Layout *layout, G_GNUC_UNUSED int which, Range range)
{
    Writer *writer = layout->writer;
    SqlList names = sql_list(writer), inserted = sql_list(writer), updates = sql_list(writer),
            whole = sql_list(writer), replaced = sql_list(writer);
    gboolean upserts = dialect_can(writer_dialect(writer), "merges_by_upsert");
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *name = sql_name(writer, column->name);
        Writes writes = writes_to(layout, column);
        if (writes.rewritten) {
            sql_add(updates, sql_piece(writer, "equal", name, next_value(layout, column)));
            sql_add(replaced,
                    sql_piece(writer, "upserted", name,
                              writes.inserted
                                  ? sql_piece(writer, "proposed", name)
                                  : sql_member(writer, writer_value(writer, "target"), column->name)));
        }
        if (!writes.inserted && !(upserts && column == layout->surrogate_key))
            continue;
        sql_add(names, name);
        sql_add(inserted, writes.inserted ? writes.inserted : sql_word(writer, "null"));
        sql_add(whole,
                sql_piece(writer, "by_half", next_value(layout, column),
                          inserted.items->pdata[inserted.items->len - 1]));
    }
    return sql_statement(writer, "merge", "names", sql_commas(names), "inserted", sql_commas(inserted),
                         "updates", sql_commas(updates), "whole", sql_commas(whole), "replaced",
                         sql_commas(replaced), "surrogate",
                         target_column(layout, NULL, layout->surrogate_key), "opens",
                         kinds_inserted(layout, OPENS_INHERITING), RANGE_BOUNDS(range));
}

gboolean merge_changes(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    const Tally *tally = &changes->tally;
    RowSet merged = rows_together(rows_together(tally->touch[TOUCH_CLOSE], tally->touch[TOUCH_REWRITE]),
                                  rows_inserting(tally));
    gint64 written;
    /* One list of columns cannot leave the inherited ones to their defaults for some rows only. */
    return touch_versions(changes, TOUCH_REMOVE, error)
        && in_batches(dim, "merging", merged, MAX(dim->job->batch_rows / 2, 1), merge_batch, 0, &written,
                      error)
        && (!layout_any_field(dim->layout, ROLE_INHERIT)
            || insert_versions(dim, OPENS_FRESH, tally->opens[OPENS_FRESH], error));
}
