#include "command/open.h"

#include "base/error.h"
#include "layout/build.h"
#include "load/rebuild.h"
#include "session/catalog.h"
#include "source/source.h"
#include "store/rename.h"

static gboolean describe_whole(Session *session, Table *table, GStrv key, GError **error)
{
    return !table->exists
        || (catalog_describe(session, table, error) && catalog_describe_indexes(session, table, error)
            && catalog_describe_collations(session, table, key, error));
}

static gboolean describe_facts(const Store *store, GPtrArray *tables, GError **error)
{
    for (guint i = 0; i < store->job->facts->len; i++) {
        const Fact *fact = store->job->facts->pdata[i];
        Table *table = writer_own(
            store->writer, catalog_require(store->session, store->usual, "facts.table", fact->table, error),
            table_free);
        if (!table || !describe_whole(store->session, table, fact->key, error)
            || !catalog_check_storage(store->session, table, NULL, error))
            return FALSE;
        g_ptr_array_add(tables, table);
    }
    return TRUE;
}

static const Dimension *lay_out(const Store *store, const GPtrArray *inputs, const char *sequence,
                                gboolean with_facts, GError **error)
{
    Session *session = store->session;
    g_autoptr(Table) target = table_copy(store->target);
    g_autoptr(GPtrArray) facts = with_facts && store->job->facts ? g_ptr_array_new() : NULL;
    Table *erased = NULL;
    if (!describe_whole(session, target, store->job->key, error)
        || !check_renamed_columns(store, target, error) || (facts && !describe_facts(store, facts, error))
        || !describe_own_table(store, "erased", &erased, error))
        return NULL;
    Catalog catalog = {
        target, inputs,      sequence, !session->knows_zone && dialect_piece(session->dialect, "shift_zone"),
        erased, store->home, facts};
    const Layout *layout = layout_new(store->job, session->writer, &catalog, error);
    session->users_names = layout ? users_names(layout) : NULL;
    return layout ? dimension_new(store, layout) : NULL;
}

static gboolean find_sequence(const Store *store, const char **sequence, GError **error)
{
    Writer *writer = store->session->writer;
    const char *name = store->job->target.surrogate_key.sequence;
    *sequence = name ? sql_name(writer, name) : NULL;
    /* A driver's list of tables has no sequences, so there the name stays as it was written. */
    if (!name || !sql_has(writer, "list_tables") || !*sql_piece(writer, "next_in_sequence", "", ""))
        return TRUE;
    g_autoptr(Table) found =
        catalog_require(store->session, store->usual, "target.surrogate_key.sequence", name, error);
    *sequence = found ? sql_table(writer, found) : NULL;
    return found != NULL;
}

const Dimension *open_for_load(const Store *store, GError **error)
{
    const GPtrArray *inputs = describe_sources(store, error);
    const char *sequence;
    return inputs
            && (!store->target->exists || catalog_check_storage(store->session, store->target, NULL, error))
            && find_sequence(store, &sequence, error) && check_rebuild(store, error)
        ? lay_out(store, inputs, sequence, TRUE, error)
        : NULL;
}

static const Dimension *open_existing(const Store *store, gboolean with_facts, GError **error)
{
    static const GPtrArray no_inputs;
    const char *sequence = store->job->target.surrogate_key.sequence;
    if (store->target->exists)
        return store->read_only || catalog_check_storage(store->session, store->target, NULL, error)
            ? lay_out(store, &no_inputs, sequence ? sql_name(store->session->writer, sequence) : NULL,
                      with_facts, error)
            : NULL;
    error_set(error, ERROR_WRONG, "the target %s does not exist", store->job->target.table);
    error_hint(error, "`scdd run %s` creates it", store->job->name);
    return NULL;
}

const Dimension *open_target(const Store *store, GError **error)
{
    return open_existing(store, TRUE, error);
}

const Dimension *open_target_alone(const Store *store, GError **error)
{
    return open_existing(store, FALSE, error);
}
