#include "command/open.h"

#include "base/error.h"
#include "layout/build.h"
#include "load/rebuild.h"
#include "session/catalog.h"
#include "source/source.h"

static const Dimension *lay_out(const Store *store, const GPtrArray *inputs, const char *sequence,
                                GError **error)
{
    Session *session = store->session;
    g_autoptr(Table) target = table_copy(store->target);
    if (target->exists
        && !(catalog_describe(session, target, error) && catalog_describe_indexes(session, target, error)
             && catalog_describe_collations(session, target, store->job->key, error)))
        return NULL;
    Catalog catalog = {target, inputs, sequence,
                       !session->knows_zone && dialect_piece(session->dialect, "shift_zone"), NULL};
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
        ? lay_out(store, inputs, sequence, error)
        : NULL;
}

const Dimension *open_target(const Store *store, GError **error)
{
    static const GPtrArray no_inputs;
    const char *sequence = store->job->target.surrogate_key.sequence;
    if (store->target->exists)
        return store->read_only || catalog_check_storage(store->session, store->target, NULL, error)
            ? lay_out(store, &no_inputs, sequence ? sql_name(store->session->writer, sequence) : NULL, error)
            : NULL;
    error_set(error, ERROR_WRONG, "the target %s does not exist", store->job->target.table);
    error_hint(error, "`scdd run %s` creates it", store->job->name);
    return NULL;
}
