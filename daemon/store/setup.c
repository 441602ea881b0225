#include "store/setup.h"

#include "base/error.h"
#include "layout/keys.h"
#include "layout/tables.h"
#include "session/catalog.h"
#include "session/interrupt.h"
#include "store/counts.h"
#include "store/state.h"

#include <string.h>

/* What is to be set up: the shared tables, all that a layout needs, or one table of its own. */
typedef struct {
    const Layout *layout;
    const char *purpose;
    const Table *design;
} Wish;

static gboolean list_shared(const Store *store, GPtrArray *statements)
{
    Writer *writer = store->writer;
    if (store->job->connection->state_schema && !store->listing->len)
        g_ptr_array_add(
            statements,
            sql_statement(writer, "create_schema", "schema", sql_name(writer, store->home->schema)));
    for (size_t i = 0; shared_tables[i]; i++) {
        if (g_str_equal(shared_tables[i], "counts") && !has_extra_counts(store->job))
            continue;
        if (store_has_table(store, sql_format(writer, "scdd_%s", shared_tables[i])))
            continue;
        Statement *create = sql_plain(writer, sql_format(writer, "create_%s", shared_tables[i]));
        g_ptr_array_add(statements, i ? create : statement_append(create, sql_plain(writer, "write_format")));
    }
    return TRUE;
}

/* A table that was renamed keeps its indexes' names. */
static const char *free_index_prefix(const Store *store)
{
    g_autofree char *own = own_table_name("ix", store->target);
    const char *usual = own + strlen("scdd_");
    g_autoptr(GPtrArray) beside = g_strcmp0(store->home->schema, store->target->schema) == 0
        ? g_ptr_array_ref(store->listing)
        : catalog_list(store->session, store->target->schema, NULL);
    for (int attempt = 1;; attempt++) {
        const char *prefix = attempt > 1 ? sql_format(store->writer, "%s%d", usual, attempt)
                                         : sql_format(store->writer, "%s", usual);
        if (!beside
            || (!catalog_listed(beside, store->target->schema, sql_format(store->writer, "%s_key", prefix))
                && !catalog_listed(beside, store->target->schema,
                                   sql_format(store->writer, "%s_current", prefix))))
            return prefix;
    }
}

char *missing_index_advice(const Dimension *dim)
{
    if (!lacks_key_index(dim->layout) || !sql_has(dim->writer, "create_index"))
        return NULL;
    g_autoptr(Statement) create = index_target(dim->layout, free_index_prefix(dim->store));
    return g_strdup_printf("%s has no index on its key, so each run reads all of it\nhint: %s;",
                           dim->store->target->name, create->parts[0]);
}

static gboolean add_setup_as(const Store *store, const Layout *layout, const char *purpose,
                             const Table *wanted, GPtrArray *statements, GError **error)
{
    if (!store_has_own_table(store, purpose)) {
        g_ptr_array_add(statements, create_designed_table(layout, purpose, wanted));
        return TRUE;
    }
    /* What was kept for a target that has been dropped is of no use, and may have other types. Who was erased
     * stays so. */
    if (!layout->target->exists && !store->read_only && !g_str_equal(purpose, "erased")) {
        Statement *drop =
            sql_statement(layout->writer, "drop_table", "table", writer_value(layout->writer, purpose));
        g_ptr_array_add(statements, statement_append(drop, create_designed_table(layout, purpose, wanted)));
        return TRUE;
    }

    g_autoptr(Table) found = table_new(wanted->schema, wanted->name);
    if (wanted->columns->len && !catalog_describe(store->session, found, error))
        return FALSE;
    for (guint i = 0; i < wanted->columns->len; i++)
        if (!table_find(found, table_column_at(wanted, i)->name, NULL))
            g_ptr_array_add(statements, add_column(layout->writer, wanted, table_column_at(wanted, i)));
    /* These come last, since an index that is made anew may take a new column. */
    for (guint i = 0; sql_has(layout->writer, "alter_column") && i < wanted->columns->len; i++) {
        const Column *column = table_column_at(wanted, i), *present = table_find(found, column->name, NULL);
        if (!present || column_is_as_wanted(present, column))
            continue;
        if (dialect_piece(store->session->dialect, "reindexing") && !found->indexes->len
            && !catalog_describe_indexes(store->session, found, error))
            return FALSE;
        g_ptr_array_add(statements, alter_own_column(layout, purpose, found, column));
    }
    return TRUE;
}

gboolean add_setup_of(const Store *store, const Layout *layout, const char *purpose, GPtrArray *statements,
                      GError **error)
{
    return add_setup_as(store, layout, purpose, design_table(layout, purpose), statements, error);
}

static gboolean list_for_job(const Store *store, const Layout *layout, GPtrArray *statements, GError **error)
{
    if (store->target->exists && !layout->target->exists) {
        /* Somebody else has just created it, and may have given it other columns. */
        store->session->worth_retrying = TRUE;
        return error_set(error, ERROR_FAILED, "another run created %s at the same time", store->target->name);
    }
    if (!layout->target->exists)
        g_ptr_array_add(statements, create_target(layout, free_index_prefix(store)));
    for (guint i = 0; layout->target->exists && i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->absent)
            g_ptr_array_add(statements,
                            add_column(layout->writer, layout->target, FIELD_AT(layout, i)->column));
    gboolean remembers =
        layout->inputs->len && (remembers_rows(layout) || store_has_own_table(store, "memory"));
    if (!add_setup_of(store, layout, "undo", statements, error)
        || (remembers && !add_setup_of(store, layout, "memory", statements, error)))
        return FALSE;
    if (layout->inputs->len && store_has_own_table(store, "marks")
        && !add_setup_of(store, layout, "marks", statements, error))
        return FALSE;
    if (layout->erased && !add_setup_of(store, layout, "erased", statements, error))
        return FALSE;
    for (Work work = 0; !session_can(store->session, "temporary_tables") && work < WORK_TABLES; work++)
        if (uses_work(layout, work) && !add_setup_of(store, layout, work_name(work), statements, error))
            return FALSE;
    return TRUE;
}

/* Another job, or a run that no lock holds off yet, may be making the same table. So after a failure the
   list is made again, and only one that fails though nothing else has changed is an error. */
static gboolean set_up(Store *store, Wish wish, GError **error)
{
    enum { PATIENCE = 3 };
    for (guint left = G_MAXUINT, stalls = 0;;) {
        g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
        if (!(wish.purpose ? add_setup_as(store, wish.layout, wish.purpose, wish.design, statements, error)
                  : wish.layout ? list_for_job(store, wish.layout, statements, error)
                                : list_shared(store, statements)))
            return FALSE;
        if (!statements->len)
            return TRUE;
        stalls = statements->len < left ? 0 : stalls + 1;
        left = statements->len;
        g_autoptr(GError) cause = NULL;
        while (statements->len && session_do(store->session, g_ptr_array_steal_index(statements, 0), &cause))
            continue;
        if (cause
            && (stalls >= PATIENCE || !interrupt_check(NULL)
                || session_failed_with(store->session, "system_codes"))) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return error_hint(error,
                              "if this account may not create or alter tables, have one that may run the "
                              "output of `scdd sql %s --setup`",
                              store->job->name);
        }
        if (cause)
            g_usleep(20000);
        if (!session_rehearses(store->session) && !store_relist(store, error))
            return FALSE;
        if (!cause)
            return TRUE;
    }
}

gboolean set_up_shared(Store *store, GError **error)
{
    return set_up(store, (Wish){0}, error);
}

gboolean set_up_job(Store *store, const Layout *layout, GError **error)
{
    Writer *writer = store->writer;
    if (!set_up(store, (Wish){.layout = layout}, error))
        return FALSE;
    if (!sql_has(writer, "lock") && sql_has(writer, "lock_row"))
        state_add_target(store);
    return TRUE;
}

gboolean set_up_own(Store *store, const Layout *layout, const char *purpose, const Table *design,
                    GError **error)
{
    return set_up(store, (Wish){layout, purpose, design ? design : design_table(layout, purpose)}, error);
}
