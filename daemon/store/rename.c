#include "store/rename.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"
#include "store/runs.h"

static Statement *rename_column(Writer *writer, const Table *table, const char *former, const char *name)
{
    return sql_statement(writer, "rename_column", "table", sql_table(writer, table), "former",
                         sql_name(writer, former), "name", sql_name(writer, name), "former_text",
                         sql_text(writer, sql_member(writer, sql_table(writer, table), former)), "name_text",
                         sql_text(writer, name));
}

gboolean check_renamed_columns(const Store *store, const Table *target, GError **error)
{
    const GPtrArray *pairs = store->job->target.renamed_columns;
    for (guint i = 0; target->exists && pairs && i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        const Column *former = table_find(target, pair->value, NULL);
        if (find_pair(pairs, pair->value) && !names_alike(pair->name, pair->value)) {
            error_set(error, ERROR_WRONG, "target.renamed_columns: %s is both a new name and a former one",
                      pair->value);
            return error_hint(error, "rename one column at a time, with a run in between");
        }
        if (table_find(target, pair->name, NULL))
            continue;
        if (!former)
            return find_named_column(target, target->name, "target.renamed_columns", pair->name, error)
                != NULL;
        g_autoptr(Statement) rename = rename_column(store->writer, target, former->name, pair->name);
        error_set(error, ERROR_WRONG,
                  "target.renamed_columns: the column of %s is still called %s, and scdd does not rename it",
                  target->name, former->name);
        return error_hint(error, "%s;", rename->parts[0]);
    }
    return TRUE;
}

/* A run that failed for want of the rename may have added the new column, empty. */
static gboolean add_rename(const Store *store, const Table *table, char prefix, const char *former,
                           const char *name, GPtrArray *statements, GError **error)
{
    Writer *writer = store->writer;
    g_autofree char *old_name = work_column_name(prefix, former), *new_name = work_column_name(prefix, name);
    const Column *old = table_find(table, old_name, NULL), *new = table_find(table, new_name, NULL);
    gboolean is_filled = FALSE;
    if (!old || g_str_equal(old->name, new_name))
        return TRUE;
    if (new &&new != old
        && !session_has_row(store->session, sql_table(writer, table),
                            sql_piece(writer, "is_not_null", sql_name(writer, new->name)), &is_filled, error))
        return FALSE;
    if (is_filled) {
        error_set(error, ERROR_WRONG,
                  "target.renamed_columns: %s has values both of %s and of %s, and scdd will not merge them",
                  table->name, former, name);
        return error_hint(error, "take the entry out to go on with those of %s", name);
    }
    if (new &&new != old)
        g_ptr_array_add(statements,
                        sql_statement(writer, "drop_column", "table", sql_table(writer, table), "name",
                                      sql_name(writer, new->name)));
    g_ptr_array_add(statements, rename_column(writer, table, old->name, new_name));
    return TRUE;
}

/* The journal's own column comes last, so it tells whether anything is left to do. */
static gboolean list_renames(const Store *store, const char *former, const char *name, GPtrArray *statements,
                             GError **error)
{
    static const char *const purposes[] = {"memory", "marks", "erased", "undo"};
    const Source *source = store->job->source;
    gboolean orders = source
        && (names_include(source->order_by, name) || names_include(source->sequence, name)
            || (source->watermark.column && names_alike(source->watermark.column, name)));
    for (size_t i = 0; i < G_N_ELEMENTS(purposes); i++) {
        Table *table;
        if (!describe_own_table(store, purposes[i], &table, error)
            || (table
                && !add_rename(store, table, 'o', sql_format(store->writer, "scdd_silent_%s", former),
                               sql_format(store->writer, "scdd_silent_%s", name), statements, error)))
            return FALSE;
        for (const char *prefix = orders ? "oebac" : "ebac"; table && *prefix; prefix++)
            if (!add_rename(store, table, *prefix, former, name, statements, error))
                return FALSE;
    }
    return TRUE;
}

gboolean follow_renamed_columns(const Store *store, const Table *target, GError **error)
{
    const GPtrArray *pairs = store->job->target.renamed_columns;
    g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
    json_auto_t *names = json_object();
    for (guint i = 0; target->exists && pairs && i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        const Column *column = table_find(target, pair->name, NULL),
                     *namesake = table_find(target, pair->value, NULL);
        /* A new column may have taken the former name since. */
        if (namesake && namesake != column)
            continue;
        json_object_set_new(names, pair->value, json_string(column->name));
        if (!list_renames(store, pair->value, column->name, statements, error))
            return FALSE;
    }
    if (!statements->len)
        return TRUE;
    gboolean done = session_begin(store->session, NULL, error) && state_rename_columns(store, names, error)
        && record_edit_undo_states(store, rename_stored_columns, names, error);
    while (done && statements->len)
        done = session_do(store->session, g_ptr_array_steal_index(statements, 0), error);
    return done && session_commit(store->session, error);
}
