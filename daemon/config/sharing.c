#include "config/sharing.h"

#include "base/names.h"

void sharing_note(Job *job, const char *column, const char *other)
{
    if (!job->shared_columns)
        job->shared_columns = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    g_ptr_array_add(job->shared_columns, g_memdup2(&(Pair){g_strdup(column), g_strdup(other)}, sizeof(Pair)));
}

static void share_column(const GPtrArray *group, const Job *heir, const char *column)
{
    const Job *loader = NULL;
    for (guint i = 0; i < group->len; i++) {
        Job *job = group->pdata[i];
        if (names_include(job->inherit, column) || names_include(job->ignore, column))
            continue;
        sharing_note(job, column, heir->name);
        loader = loader ? loader : job;
    }
    for (guint i = 0; loader && i < group->len; i++)
        if (names_include(((Job *)group->pdata[i])->inherit, column))
            sharing_note(group->pdata[i], column, loader->name);
}

static void share_columns(gpointer target G_GNUC_UNUSED, gpointer jobs, gpointer data G_GNUC_UNUSED)
{
    const GPtrArray *group = jobs;
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; group->len > 1 && i < group->len; i++) {
        const Job *heir = group->pdata[i];
        for (GStrv column = heir->inherit; column && *column; column++)
            if (g_hash_table_add(seen, names_fold(*column)))
                share_column(group, heir, *column);
    }
}

void sharing_find(const GPtrArray *jobs)
{
    g_autoptr(GHashTable) by_target =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < jobs->len; i++) {
        Job *job = jobs->pdata[i];
        g_autofree char *table = names_fold(job->target.table);
        g_autofree char *target = g_strjoin("\n", table, job->connection->odbc, NULL);
        if (!g_hash_table_contains(by_target, target))
            g_hash_table_insert(by_target, g_strdup(target), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(by_target, target), job);
    }
    g_hash_table_foreach(by_target, share_columns, NULL);
}
