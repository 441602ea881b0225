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
