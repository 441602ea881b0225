#include "store/lock.h"

#include "base/duration.h"
#include "base/error.h"
#include "base/names.h"
#include "layout/copies.h"
#include "store/statistics.h"
#include "store/work.h"

/* Letter case is left out, since a table that is still to be created may be named in any. */
static gint64 lock_number(const Table *target)
{
    g_autofree char *name = g_strconcat(target->schema ? target->schema : "", ".", target->name, NULL);
    g_autofree char *folded = names_fold(name);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, folded, -1);
    digest[15] = '\0';
    return g_ascii_strtoll(digest, NULL, 16);
}

/* `waited` tells whether another session held it. */
static gboolean take_lock(const Store *store, const Table *table, gboolean *waited, GError **error)
{
    gint64 give_up = g_get_monotonic_time() + store->job->lock_timeout;
    for (gint64 tries = 0, locked;; tries++) {
        if (!session_number(
                store->session,
                sql_statement(store->writer, "lock", "lock_number", number_text(lock_number(table)).text),
                &locked, error))
            return FALSE;
        *waited = tries > 0;
        if (session_needs(store->session, locked != 0))
            return TRUE;
        if (g_get_monotonic_time() >= give_up) {
            g_autofree char *span = duration_format(store->job->lock_timeout);
            error_set(error, ERROR_FAILED,
                      "another run holds the lock on %s, and still did after the lock_timeout of %s",
                      table->name, span);
            return error_hint(error, "try again when it has finished, or raise lock_timeout");
        }
        session_stage(store->session, "waiting for another run", 0, 0);
        g_usleep(MIN(5 * (tries + 1), 100) * 1000);
    }
}

gboolean lock_target(Store *store, GError **error)
{
    gboolean waited;
    if (!sql_has(store->writer, "lock"))
        return TRUE;
    /* The run that held the lock, even just now, may have created the tables. */
    return take_lock(store, store->target, &waited, error)
        && (session_needs(store->session,
                          !waited && store->target->exists && store_has_own_table(store, "undo"))
            || store_relist(store, error));
}

static int by_lock(gconstpointer a, gconstpointer b)
{
    gint64 one = lock_number(*(Table *const *)a), other = lock_number(*(Table *const *)b);
    return (one > other) - (one < other);
}

static gboolean enlist_target(const Dimension *dim, GError **error)
{
    Writer *writer = dim->writer;
    return dim->store->read_only
        || session_do(dim->session,
                      sql_statement(writer, "enlist_target", "schema_text",
                                    sql_text(writer, dim->store->target->schema), "name",
                                    sql_text(writer, dim->store->target->name), "column",
                                    sql_name(writer, FIELD_AT(dim->layout, 0)->column->name)),
                      error);
}

gboolean begin_transaction(const Dimension *dim, GError **error)
{
    Session *session = dim->session;
    const char *how = needs_steady_source(dim->layout) && sql_has(dim->writer, "begin_snapshot")
        ? "begin_snapshot"
        : dim->store->read_only ? "begin_reading"
                                : NULL;
    gboolean locks_row = !sql_has(dim->writer, "lock") && !dim->store->read_only;
    return refresh_statistics(dim, error) && work_create_early(dim, error)
        && session_begin(session, how, error) && enlist_target(dim, error)
        && (!locks_row || session_do(session, sql_plain(dim->writer, "lock_row"), error))
        && analyze_grown_tables(dim, error) && work_clear_all(dim, error);
}

gboolean read_clock(Session *session, Moment as_of, Moment *now, GError **error)
{
    *now = as_of;
    if (as_of.set)
        return TRUE;
    gboolean read = session_time(session, sql_plain(session->writer, "now"), now, error);
    *now = (Moment){.set = TRUE, .zoned = TRUE, .micros = now->set ? now->micros : g_get_real_time()};
    return read;
}

gboolean lock_tables(const Store *store, GPtrArray *tables, GError **error)
{
    g_ptr_array_sort(tables, by_lock);
    for (guint i = 0; sql_has(store->writer, "lock") && i < tables->len; i++)
        if (!take_lock(store, tables->pdata[i], &(gboolean){FALSE}, error))
            return FALSE;
    return TRUE;
}
