#include "store/counts.h"

#include "sqlgen/list.h"

gboolean has_extra_counts(const Job *job)
{
    return job->facts || job->personal || (job->source && job->source->sequence);
}

gboolean counts_write(const Store *store, const RunResult *result, GError **error)
{
    SqlList values = sql_list(store->writer);
    gboolean any = FALSE;
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++) {
        any |= result->extra[count] != 0;
        sql_add(values, sql_number(store->writer, result->extra[count]));
    }
    return !has_extra_counts(store->job) || !session_needs(store->session, any)
        || session_do(store->session,
                      sql_statement(store->writer, "add_counts", "number", number_text(result->number).text,
                                    "values", sql_commas(values)),
                      error);
}

static gboolean take_counts(const Cursor *row, gpointer found, G_GNUC_UNUSED GError **error)
{
    gint64 *numbers = g_new(gint64, EXTRA_COUNTS + 1);
    for (guint i = 0; i <= EXTRA_COUNTS; i++)
        numbers[i] = cursor_number(row, i);
    return g_hash_table_add(found, numbers);
}

GHashTable *counts_read(const Store *store, const char *job, gint64 before, gint64 most, GError **error)
{
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return !store_has_table(store, "scdd_counts")
            || session_read(store->session,
                            sql_statement(store->writer, "read_counts", "job", sql_text(store->writer, job),
                                          "before", number_text(before).text, "most", number_text(most).text),
                            take_counts, found, error)
        ? g_steal_pointer(&found)
        : NULL;
}
