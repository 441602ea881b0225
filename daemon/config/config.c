#include "config/config.h"

#include "config/name_index.h"

void config_free(Config *config)
{
    g_ptr_array_unref(config->jobs);
    g_ptr_array_unref(config->connections);
    g_free(config->service.socket);
    g_free(config->service.metrics_file);
    g_free(config->folder);
    g_free(config->path);
    g_free(config);
}

static NameIndex *index_jobs(const Config *config)
{
    NameIndex *index = name_index_new("job");
    for (guint i = 0; i < config->jobs->len; i++)
        name_index_add(index, ((const Job *)config->jobs->pdata[i])->name, config->jobs->pdata[i]);
    return index;
}

const Job *config_find_job(const Config *config, const char *name, GError **error)
{
    for (guint i = 0; i < config->jobs->len; i++)
        if (g_str_equal(((const Job *)config->jobs->pdata[i])->name, name))
            return config->jobs->pdata[i];
    g_autoptr(NameIndex) index = index_jobs(config);
    return name_index_find(index, name, error);
}

GPtrArray *config_select_jobs(const Config *config, GStrv names, GError **error)
{
    g_autoptr(NameIndex) index = index_jobs(config);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (; names && *names; names++) {
        Job *job = name_index_find(index, *names, error);
        if (!job)
            return NULL;
        g_hash_table_add(named, job);
    }
    GPtrArray *selected = g_ptr_array_new();
    for (guint i = 0; i < config->jobs->len; i++)
        if (!g_hash_table_size(named) || g_hash_table_contains(named, config->jobs->pdata[i]))
            g_ptr_array_add(selected, config->jobs->pdata[i]);
    return selected;
}
