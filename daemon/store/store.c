#include "store/store.h"

#include "base/error.h"
#include "layout/tables.h"
#include "session/catalog.h"
#include "session/connect.h"

const char *const shared_tables[] = {"format", "targets", "jobs", "pauses", "runs", "rejects", NULL};

gboolean store_has_table(const Store *store, const char *name)
{
    const Table *listed = catalog_listed(store->listing, store->target->schema, name);
    return listed && listed->exists;
}

gboolean store_has_own_table(const Store *store, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, store->target);
    return store_has_table(store, name);
}

static gboolean lists_schema(const GPtrArray *listing, const char *schema)
{
    for (guint i = 0; i < listing->len; i++)
        if (g_strcmp0(((Table *)listing->pdata[i])->schema, schema) == 0)
            return TRUE;
    return !schema;
}

gboolean store_relist(Store *store, GError **error)
{
    g_clear_pointer(&store->usual, g_ptr_array_unref);
    g_clear_pointer(&store->listing, g_ptr_array_unref);
    g_clear_pointer(&store->target, table_free);
    if (!(store->usual = catalog_list(store->session, NULL, error))
        || !(store->target = catalog_find(store->session, store->usual, store->job->target.table, error)))
        return FALSE;
    const char *schema = store->target->schema;
    store->listing = lists_schema(store->usual, schema) ? g_ptr_array_ref(store->usual)
                                                        : catalog_list(store->session, schema, error);
    return store->listing != NULL;
}

void define_shared_tables(const Store *store)
{
    Writer *writer = store->session->writer;
    for (size_t i = 0; shared_tables[i]; i++) {
        g_autoptr(Table) table =
            table_new(store->target->schema, sql_format(writer, "scdd_%s", shared_tables[i]));
        writer_define(writer, sql_format(writer, "%s_table", shared_tables[i]), sql_table(writer, table));
    }
    writer_define(writer, "job", sql_text(writer, store->job->name));
    writer_define(writer, "name", sql_text(writer, store->target->name));
    writer_define(writer, "version", sql_number(writer, FORMAT_VERSION));
}

static gboolean check_format(const Store *store, GError **error)
{
    gint64 format = 0;
    if (store_has_table(store, "scdd_format")
        && !session_number(store->session, sql_plain(store->session->writer, "read_format"), &format, error))
        return FALSE;
    if (format <= FORMAT_VERSION)
        return TRUE;
    error_set(error, ERROR_WRONG,
              "the scdd_ tables have format %" G_GINT64_FORMAT ", and this scdd knows only format %d", format,
              FORMAT_VERSION);
    return error_hint(error, "use the release of scdd that wrote them, or a later one");
}

Store *store_open(const Job *job, Access access, const Observer *observer, GError **error)
{
    if (observer && observer->stage)
        observer->stage("connecting", 0, 0);
    g_autoptr(Store) store = g_new(Store, 1);
    *store = (Store){job, session_open(job, job->connection, FOR_WORK, observer, error), access == TO_READ,
                     .at_close = g_ptr_array_new()};
    if (!store->session || !store_relist(store, error))
        return NULL;
    define_shared_tables(store);
    return check_format(store, error) ? g_steal_pointer(&store) : NULL;
}

void store_close(Store *store)
{
    for (guint i = 0; i < store->at_close->len; i++) {
        session_rollback(store->session);
        session_do(store->session, store->at_close->pdata[i], NULL);
    }
    g_ptr_array_unref(store->at_close);
    g_clear_pointer(&store->session, session_close);
    g_clear_pointer(&store->usual, g_ptr_array_unref);
    g_clear_pointer(&store->listing, g_ptr_array_unref);
    g_clear_pointer(&store->target, table_free);
    g_free(store);
}
