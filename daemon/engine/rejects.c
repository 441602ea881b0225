/* Bad rows that are set aside. */
#include "engine/inspect.h"
#include "engine/run.h"
#include "session/inserter.h"

typedef struct {
    Run *run;
    const Input *input;
    GHashTable *seen; /* the digests of this page */
    GPtrArray *texts; /* a digest, a reason and a row for each of them */
    GHashTable *reasons;
} Rejecting;

static Statement *page_of_bad_rows(Range range, gpointer data)
{
    const Rejecting *rejecting = data;
    return plan_list_rejects(&rejecting->run->plan, rejecting->input, range);
}

static gboolean take_bad_row(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Rejecting *rejecting = data;
    const Table *shape = rejecting->input->shape;
    json_auto_t *values = json_object();
    for (guint i = 0; i < shape->columns->len; i++)
        json_object_set_new(values, table_column_at(shape, i)->name,
                            value_to_json(table_column_at(shape, i), cursor_text(row, i + 1)));
    g_autofree char *whole = json_text(values);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1);
    if (!g_hash_table_add(rejecting->seen, digest))
        return TRUE;
    gpointer fault = GINT_TO_POINTER(cursor_number(row, 0));
    if (!g_hash_table_contains(rejecting->reasons, fault))
        g_hash_table_insert(
            rejecting->reasons, fault,
            (gpointer)describe_fault(rejecting->run, rejecting->input, cursor_number(row, 0)));
    g_ptr_array_add(rejecting->texts, g_strdup(digest));
    g_ptr_array_add(rejecting->texts, g_strdup(g_hash_table_lookup(rejecting->reasons, fault)));
    g_ptr_array_add(rejecting->texts, g_steal_pointer(&whole));
    return TRUE;
}

static gboolean keep_page(G_GNUC_UNUSED Range range, gpointer data, GError **error)
{
    const Rejecting *rejecting = data;
    Run *run = rejecting->run;
    if (!rejecting->texts->len)
        return TRUE;
    g_auto(Inserter) inserter = {0};
    inserter_init(&inserter, run->session, work_table(run, WORK_REJECTS), "digest, reason, whole_row");
    for (guint i = 0; i < rejecting->texts->len; i += 3) {
        inserter_begin_row(&inserter);
        for (guint j = i; j < i + 3; j++)
            sql_append_text(run->writer, g_string_append(inserter.values, j > i ? "," : ""),
                            rejecting->texts->pdata[j], strlen(rejecting->texts->pdata[j]));
        inserter_end_row(&inserter);
    }
    g_ptr_array_set_size(rejecting->texts, 0);
    g_hash_table_remove_all(rejecting->seen);
    return inserter_flush(&inserter, error)
        && session_do(run->session, about_run(run, "keep_rejects", NULL, NULL), error);
}

gboolean keep_rejects(Run *run, GError **error)
{
    if (!run->tally.bad.count)
        return TRUE;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) reasons = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    gboolean kept = work_begin(run, WORK_REJECTS, error);
    for (guint i = 0; kept && i < run->layout->inputs->len; i++) {
        g_hash_table_remove_all(reasons);
        Rejecting rejecting = {run, INPUT_AT(run->layout, i), seen, texts, reasons};
        kept = session_read_pages(run->session, run->tally.bad.range,
                                  &(Pager){page_of_bad_rows, take_bad_row, keep_page, &rejecting}, error);
    }
    return kept;
}

typedef struct {
    Run *run;
    ObjectListener listener;
    gpointer data;
} Listing;

static Statement *page_of_rejects(Range range, gpointer listing)
{
    return sql_statement(((Listing *)listing)->run->writer, "read_rejects", RANGE_BOUNDS(range));
}

static gboolean list_reject(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = data;
    json_auto_t *reject = json_pack("{s:s, s:I, s:s?, s:s?, s:o?}", "job", listing->run->job->name, "run",
                                    (json_int_t)cursor_number(row, 0), "rejected_at", cursor_text(row, 1),
                                    "reason", cursor_text(row, 2), "row",
                                    cursor_text(row, 3) ? json_loads(cursor_text(row, 3), 0, NULL) : NULL);
    listing->listener(reject, listing->data);
    return TRUE;
}

gboolean engine_list_rejects(const Job *job, ObjectListener listener, gpointer data, GError **error)
{
    g_auto(Run) run = {.job = job, .dry = TRUE};
    Range range;
    return run_open(&run, error)
        && (!run_has_table(&run, "scdd_rejects")
            || (session_range(run.session, writer_value(run.writer, "rejects_table"), &range, error)
                && session_read_pages(
                    run.session, range,
                    &(Pager){page_of_rejects, list_reject, NULL, &(Listing){&run, listener, data}}, error)));
}
