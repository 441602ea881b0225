#include "load/merge.h"

#include "layout/keys.h"
#include "load/batches.h"
#include "load/update_insert.h"
#include "load/writes.h"
#include "sqlgen/list.h"

static Statement *merge_batch(const Layout *layout, G_GNUC_UNUSED gconstpointer data, Range range)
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

gboolean merge_changes(const ChangeSet *changes, gboolean *counts_agree, GError **error)
{
    const Dimension *dim = changes->dim;
    const Tally *tally = &changes->tally;
    if (table_restricts(dim->layout->target, NULL, dim->layout->surrogate_key)
        || (changes->reshaping.grows && !session_rehearses(dim->session)))
        return update_and_insert(changes, counts_agree, error);
    /* One list of columns cannot leave the inherited ones to their defaults for some rows only. */
    RowSet fresh = layout_any_field(dim->layout, ROLE_INHERIT) ? tally->opens[OPENS_FRESH] : (RowSet){0};
    RowSet updated = rows_together(tally->touch[TOUCH_CLOSE], tally->touch[TOUCH_REWRITE]),
           merged = rows_together(updated, rows_inserting(tally));
    gint64 written;
    if (!touch_versions(changes, TOUCH_REMOVE, counts_agree, error)
        || !in_batches(dim, "merging", merged, MAX(dim->job->batch_rows / 2, 1), merge_batch, NULL, &written,
                       error))
        return FALSE;
    /* MySQL's upsert counts an updated row twice. */
    *counts_agree &= written
        == merged.count - fresh.count
            + (session_can(dim->session, "upserts_on_any_index") ? updated.count : 0);
    return insert_versions(dim, OPENS_FRESH, fresh, counts_agree, error);
}
