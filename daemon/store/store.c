#include "store/store.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/tables.h"
#include "session/catalog.h"
#include "session/connect.h"

const char *const shared_tables[] = {"format", "targets", "jobs",   "pauses",
                                     "runs",   "rejects", "counts", NULL};

gboolean store_has_table(const Store *store, const char *name)
{
    const Table *listed = catalog_listed(store->listing, store->home->schema, name);
    return listed && listed->exists;
}

gboolean store_has_own_table(const Store *store, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, store->home);
    return store_has_table(store, name);
}

static gboolean lists_schema(const GPtrArray *listing, const char *schema)
{
    for (guint i = 0; i < listing->len; i++)
        if (g_strcmp0(((Table *)listing->pdata[i])->schema, schema) == 0)
            return TRUE;
    return !schema;
}

static GPtrArray *list_schema(const Store *store, const char *schema, GError **error)
{
    return lists_schema(store->usual, schema) ? g_ptr_array_ref(store->usual)
                                              : catalog_list(store->session, schema, error);
}

const char *filed_name(const Store *store, const char *schema, const char *name)
{
    const char *own = store->job->connection->state_schema;
    return own && schema && !names_alike(own, schema) ? sql_format(store->writer, "%s.%s", schema, name)
                                                      : sql_format(store->writer, "%s", name);
}

gboolean describe_own_table(const Store *store, const char *purpose, Table **table, GError **error)
{
    g_autofree char *name = own_table_name(purpose, store->home);
    *table = store_has_table(store, name)
        ? writer_own(store->writer, table_new(store->home->schema, name), table_free)
        : NULL;
    return !*table || catalog_describe(store->session, *table, error);
}

gboolean store_relist(Store *store, GError **error)
{
    g_clear_pointer(&store->usual, g_ptr_array_unref);
    g_clear_pointer(&store->listing, g_ptr_array_unref);
    g_clear_pointer(&store->target, table_free);
    if (!(store->usual = catalog_list(store->session, NULL, error))
        || !(store->target = catalog_find(store->session, store->usual, store->job->target.table, error)))
        return FALSE;
    const char *own = store->job->connection->state_schema, *schema = own ? own : store->target->schema;
    if (own && !sql_has(store->writer, "create_schema")) {
        error_set(error, ERROR_WRONG, "connection %s: state_schema: this engine has no schemas",
                  store->job->connection->name);
        return error_hint(error, "leave it out");
    }
    if (!(store->listing = list_schema(store, schema, error)))
        return FALSE;
    /* The schema may be spelt in another letter case. */
    if (own && store->listing != store->usual && store->listing->len)
        schema = ((Table *)store->listing->pdata[0])->schema;
    store->home = writer_own(store->writer,
                             table_new(schema, filed_name(store, store->target->schema, store->target->name)),
                             table_free);
    return TRUE;
}

void define_shared_tables(const Store *store)
{
    Writer *writer = store->writer;
    for (size_t i = 0; shared_tables[i]; i++) {
        g_autoptr(Table) table =
            table_new(store->home->schema, sql_format(writer, "scdd_%s", shared_tables[i]));
        writer_define(writer, sql_format(writer, "%s_table", shared_tables[i]), sql_table(writer, table));
    }
    writer_define(writer, "job", sql_text(writer, store->job_name));
    writer_define(writer, "name", sql_text(writer, store->home->name));
    writer_define(writer, "version", sql_number(writer, FORMAT_VERSION));
}

Store *store_at(const Store *store, const char *schema, const char *name, GError **error)
{
    Store *other = writer_copy(store->writer, store);
    other->writer = writer_within(store->writer);
    other->home = writer_own(store->writer, table_new(schema, name), table_free);
    other->listing = writer_own(store->writer, list_schema(store, schema, error), g_ptr_array_unref);
    define_shared_tables(other);
    return other->listing ? other : NULL;
}

static gboolean check_format(const Store *store, GError **error)
{
    gint64 format = 0;
    if (store_has_table(store, "scdd_format")
        && !session_number(store->session, sql_plain(store->writer, "read_format"), &format, error))
        return FALSE;
    /* A run that was killed as it created the table has left it empty. Another may be about to fill it. */
    if (!format && !store->read_only && store_has_table(store, "scdd_format")
        && !session_rehearses(store->session))
        session_do(store->session, sql_plain(store->writer, "write_format"), NULL);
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
    *store = (Store){job, session_open(job, job->connection, FOR_WORK, observer, error), access != TO_WRITE,
                     .at_close = g_ptr_array_new(), .job_name = job->name};
    store->writer = store->session ? store->session->writer : NULL;
    if (!store->session || !store_relist(store, error))
        return NULL;
    g_assert(store->home);
    define_shared_tables(store);
    return access == TO_INSPECT || check_format(store, error) ? g_steal_pointer(&store) : NULL;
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
