#include "load/rebuild.h"

#include "base/error.h"
#include "layout/columns.h"
#include "load/batches.h"
#include "load/update_insert.h"
#include "load/writes.h"
#include "session/catalog.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/work.h"

static Statement *on_whole_rows(const Layout *layout, const char *name, Range range)
{
    Writer *writer = layout->writer;
    SqlList names = sql_list(writer), copies = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (column->generated)
            continue;
        sql_add(names, sql_name(writer, column->name));
        sql_add(copies, work_column(writer, NULL, column));
        sql_add(values, next_value(layout, column));
    }
    return sql_statement(writer, name, "names", sql_commas(names), "copies", sql_commas(copies), "values",
                         sql_commas(values), RANGE_BOUNDS(range));
}

static Statement *refill_batch(const Layout *layout, G_GNUC_UNUSED gconstpointer data, Range range)
{
    return with_own_identities(layout, on_whole_rows(layout, "refill", range));
}

static gboolean check_count(const Dimension *dim, const char *stage, gint64 written, gint64 expected,
                            GError **error)
{
    if (session_needs(dim->session, written == expected))
        return TRUE;
    error_set(error, ERROR_FAILED, "%s wrote %" G_GINT64_FORMAT " rows of %s, not %" G_GINT64_FORMAT, stage,
              written, dim->store->target->name, expected);
    return error_hint(error, "another session, a trigger or a rule is changing the table");
}

/* A row that another session added after the copy would be lost. */
static gboolean empty_target(const Dimension *dim, gint64 expected, GError **error)
{
    gint64 deleted = 0;
    return session_write(dim->session, sql_plain(dim->writer, "empty_target"), &deleted, error)
        && check_count(dim, "emptying", deleted, expected, error);
}

gboolean rebuild_target(const ChangeSet *changes, gboolean *counts_agree, GError **error)
{
    const Dimension *dim = changes->dim;
    Session *session = dim->session;
    RowSet copied = {0};
    gint64 written;
    session_stage(session, "assembling", 0, 0);
    if (rows_touching(&changes->tally).count
        && !(session_do(session, sql_plain(dim->writer, "hold_off_writers"), error)
             && work_begin(dim, WORK_COPY, error)
             && session_write(session, on_whole_rows(dim->layout, "assemble", (Range){0}), &copied.count,
                              error)
             && session_range(session, work_table(dim, WORK_COPY), &copied.range, error)
             && empty_target(dim, copied.count + changes->tally.touch[TOUCH_REMOVE].count, error)
             && in_batches(dim, "refilling", session_rehearses(session) ? changes->tally.all : copied,
                           dim->job->batch_rows, refill_batch, NULL, &written, error)
             && (written == copied.count
                 || session_number(
                     session,
                     sql_statement(dim->writer, "count_rows", "table", writer_value(dim->writer, "target")),
                     &written, error))
             && check_count(dim, "refilling", written, copied.count, error)))
        return FALSE;
    /* New versions go straight to the target, so that its identity and defaults fill them. */
    return insert_all(changes, counts_agree, error);
}

gboolean check_rebuild(const Store *store, GError **error)
{
    if (store->job->apply != APPLY_REBUILD || !store->target->exists)
        return TRUE;
    g_autoptr(GPtrArray) references = catalog_list_references(store->session, store->target, error);
    if (!references || !references->len)
        return references != NULL;
    error_set(error, ERROR_WRONG,
              "apply: rebuild empties %s for a moment, but a foreign key of %s points at it",
              store->target->name, ((const Reference *)references->pdata[0])->table);
    return error_hint(error, "use apply: update_insert, which writes the same result");
}
