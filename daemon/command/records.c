#include "command/records.h"

#include "command/settle.h"
#include "session/pages.h"
#include "store/runs.h"
#include "store/setup.h"

gboolean list_runs(const Job *job, gint64 most, ResultListener listener, gpointer data, GError **error)
{
    g_autoptr(Store) store = open_to_read(job, NULL, error);
    return store && record_read(store, store->job_name, G_MAXINT64, most, listener, data, error);
}

typedef struct {
    const Store *store;
    ObjectListener listener;
    gpointer data;
} Listing;

static Statement *page_of_rejects(Range range, gpointer listing)
{
    return sql_statement(((Listing *)listing)->store->session->writer, "read_rejects", RANGE_BOUNDS(range));
}

static gboolean list_reject(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = data;
    json_auto_t *reject = json_pack(
        "{s:s, s:I, s:s?, s:s?, s:o?}", "job", listing->store->job->name, "run",
        (json_int_t)cursor_number(row, 0), "rejected_at", cursor_text(row, 1), "reason", cursor_text(row, 2),
        "row", cursor_text(row, 3) ? json_loads(cursor_text(row, 3), JSON_ALLOW_NUL, NULL) : NULL);
    listing->listener(reject, listing->data);
    return TRUE;
}

gboolean list_rejects(const Job *job, ObjectListener listener, gpointer data, GError **error)
{
    g_autoptr(Store) store = open_to_read(job, NULL, error);
    Range range;
    return store
        && (!store_has_table(store, "scdd_rejects")
            || (session_range(store->session, writer_value(store->session->writer, "rejects_table"), &range,
                              error)
                && session_read_pages(
                    store->session, range,
                    &(Pager){page_of_rejects, list_reject, NULL, &(Listing){store, listener, data}}, error)));
}

gboolean store_pause(const Job *job, gboolean paused, GError **error)
{
    g_autoptr(Store) store = store_open(job, TO_WRITE, NULL, error);
    return store && set_up_shared(store, error) && settle_state(store, error)
        && pause_write(store, job->name, paused, error);
}
