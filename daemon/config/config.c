#include "config/config.h"

#include "config/assemble.h"
#include "config/sections.h"

Config *config_new(const char *path)
{
    Config *config = g_new(Config, 1);
    *config = (Config){
        .path = g_strdup(path),
        .folder = g_path_get_dirname(path),
        .connections = g_ptr_array_new_with_free_func((GDestroyNotify)connection_free),
        .jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_free),
        .service = {.workers = 4, .stop_timeout = 30 * G_TIME_SPAN_SECOND},
    };
    return config;
}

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

gboolean config_read_connection(Config *config, Reader *reader, const char *name, const Node *node,
                                GError **error)
{
    Connection *connection = g_new0(Connection, 1);
    connection->name = g_strdup(name);
    g_ptr_array_add(config->connections, connection);
    name_index_add(reader->connections, connection->name, connection);
    reader_set_subject(reader, "connection", name);
    return section_read(reader, &connection_section, node, connection, error);
}

Job *config_read_job(Config *config, Reader *reader, const char *name, const Node *node, GError **error)
{
    Job *job = job_new();
    job->name = g_strdup(name);
    g_ptr_array_add(config->jobs, job);
    reader_set_subject(reader, "job", name);
    return section_read(reader, &job_section, node, job, error) ? job : NULL;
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
