#include "load/rejects.h"

#include "base/json.h"
#include "base/names.h"
#include "layout/keys.h"
#include "load/faults.h"
#include "session/inserter.h"
#include "session/pages.h"
#include "source/relation.h"
#include "store/runs.h"
#include "store/values.h"
#include "store/work.h"

#include <string.h>

typedef struct {
    const Dimension *dim;
    const RunResult *result;
    const Input *input;

    GHashTable *seen; /* the digests of this page */
    GPtrArray *texts; /* a digest, a reason and a row for each of them */
    GHashTable *reasons;
} Rejecting;

static Statement *page_of_bad_rows(Range range, gpointer data)
{
    const Rejecting *rejecting = data;
    Writer *writer = rejecting->dim->writer;
    return sql_statement(writer, "list_rejects", "values",
                         sql_format(writer, "%s, %s, %s", source_values(writer, rejecting->input, "shown"),
                                    rejecting->input->remote ? sql_member(writer, "r", "scdd_unfit") : "0",
                                    rejecting->dim->layout->erased ? sql_piece(
                                        writer, "key_is_erased", keys_equal(rejecting->dim->layout, "e", "c"))
                                                                   : "0"),
                         "part", number_text(rejecting->input->part).text, RANGE_BOUNDS(range));
}

static gboolean take_bad_row(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Rejecting *rejecting = data;
    const Table *shape = rejecting->input->shape;
    json_auto_t *values = json_object();
    for (guint i = 0; i < shape->columns->len; i++)
        json_object_set_new(
            values, table_column_at(shape, i)->name,
            exact_json(table_column_at(shape, i), cursor_text(row, i + 1), cursor_length(row, i + 1)));
    if (rejecting->input->remote && cursor_text(row, shape->columns->len + 1))
        json_object_update_new(values,
                               json_loads(cursor_text(row, shape->columns->len + 1), JSON_ALLOW_NUL, NULL));
    for (guint i = 0; cursor_number(row, shape->columns->len + 2) && i < shape->columns->len; i++) {
        const Column *column = table_column_at(shape, i);
        if (!names_include(rejecting->dim->job->key, column->name) && column != rejecting->input->time
            && column != rejecting->input->snapshot_at)
            json_object_del(values, column->name);
    }
    if (rejecting->input->feed)
        json_object_set_new(values, "scdd_feed", json_string(rejecting->input->feed));
    g_autofree char *whole = json_text(values);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    if (!g_hash_table_add(rejecting->seen, digest))
        return TRUE;
    gpointer fault = GINT_TO_POINTER(cursor_number(row, 0));
    if (!g_hash_table_contains(rejecting->reasons, fault))
        g_hash_table_insert(rejecting->reasons, fault,
                            (gpointer)explain_fault(rejecting->dim, rejecting->input, cursor_number(row, 0),
                                                    &(const char *){NULL}));
    g_ptr_array_add(rejecting->texts, g_strdup(digest));
    g_ptr_array_add(rejecting->texts, g_strdup(g_hash_table_lookup(rejecting->reasons, fault)));
    g_ptr_array_add(rejecting->texts, g_steal_pointer(&whole));
    return TRUE;
}

static gboolean keep_page(G_GNUC_UNUSED Range range, gpointer data, GError **error)
{
    const Rejecting *rejecting = data;
    const Dimension *dim = rejecting->dim;
    if (!session_needs(dim->session, rejecting->texts->len > 0))
        return TRUE;
    g_auto(Inserter) inserter = {0};
    inserter_init(&inserter, dim->session, work_table(dim, WORK_REJECTS), "digest, reason, whole_row");
    for (guint i = 0; i < rejecting->texts->len; i += 3) {
        inserter_begin_row(&inserter);
        for (guint j = i; j < i + 3; j++)
            sql_append_text(dim->writer, g_string_append(inserter.values, j > i ? "," : ""),
                            rejecting->texts->pdata[j], strlen(rejecting->texts->pdata[j]));
        inserter_end_row(&inserter);
    }
    g_ptr_array_set_size(rejecting->texts, 0);
    g_hash_table_remove_all(rejecting->seen);
    return inserter_flush(&inserter, error)
        && (!rejecting->result
            || session_do(dim->session, about_run(dim->writer, rejecting->result, "keep_rejects", NULL, NULL),
                          error));
}

/* Without a result, the rows are only gathered. */
static gboolean read_bad_rows(const ChangeSet *changes, const RunResult *result, GError **error)
{
    const Dimension *dim = changes->dim;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) reasons = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    gboolean kept = work_begin(dim, WORK_REJECTS, error);
    for (guint i = 0; kept && i < dim->layout->inputs->len; i++) {
        g_hash_table_remove_all(reasons);
        Rejecting rejecting = {dim, result, INPUT_AT(dim->layout, i), seen, texts, reasons};
        kept = session_read_pages(dim->session, changes->tally.bad.range,
                                  &(Pager){page_of_bad_rows, take_bad_row, keep_page, &rejecting}, error);
    }
    return kept;
}

gboolean count_rejects(const ChangeSet *changes, gint64 *count, GError **error)
{
    const Dimension *dim = with_bad_rows(changes);
    *count = changes->tally.bad.count;
    return *count < 2 || dim->job->on_bad_row != ON_BAD_ROW_REJECT
        || session_number(dim->session,
                          sql_statement(dim->writer, "count_distinct", "source",
                                        sql_word(dim->writer, "bad_rows"), "grouped", "source_row"),
                          count, error);
}

gboolean keep_rejects(const ChangeSet *changes, const RunResult *result, GError **error)
{
    return !changes->tally.bad.count || changes->dim->job->on_bad_row != ON_BAD_ROW_REJECT
        || read_bad_rows(changes, result, error);
}

gboolean count_new_rejects(const ChangeSet *changes, gint64 *count, GError **error)
{
    const Dimension *dim = changes->dim;
    Statement *counting = session_needs(dim->session, store_has_table(dim->store, "scdd_rejects"))
        ? sql_plain(dim->writer, "count_new_rejects")
        : sql_statement(dim->writer, "count_distinct", "source", work_table(dim, WORK_REJECTS), "grouped",
                        "digest");
    if (read_bad_rows(changes, NULL, error))
        return session_number(dim->session, counting, count, error);
    statement_free(counting);
    return FALSE;
}
