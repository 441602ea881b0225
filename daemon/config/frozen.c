#include "config/frozen.h"

#include "base/error.h"
#include "config/assemble.h"
#include "config/sections.h"
#include "config/sharing.h"
#include "config/text_types.h"

static void freeze_connection(json_t *connections, const Connection *connection)
{
    if (connection)
        json_object_set_new(connections, connection->name, section_write(&connection_section, connection));
}

char *config_freeze_job(const Config *config, const Job *job)
{
    json_t *connections = json_object();
    freeze_connection(connections, job->connection);
    for (guint i = 0; job_source_at(job, i); i++)
        freeze_connection(connections, job_source_at(job, i)->connection);
    json_auto_t *frozen =
        json_pack("{s:o, s:o, s:o, s:o}", "path", text_to_frozen(config->path), "connections", connections,
                  "name", text_to_frozen(job->name), "job", section_write(&job_section, job));
    for (guint i = 0; job->shared_columns && i < job->shared_columns->len; i++) {
        const Pair *pair = job->shared_columns->pdata[i];
        if (!i)
            json_object_set_new(frozen, "shared", json_array());
        json_array_append_new(json_object_get(frozen, "shared"),
                              json_pack("[oo]", text_to_frozen(pair->name), text_to_frozen(pair->value)));
    }
    /* GLib allocates with malloc, as jansson does. */
    return json_dumps(frozen, JSON_COMPACT);
}

static const Node *node_from_json(Tree *tree, json_t *json, Place place)
{
    if (!json_is_object(json) && !json_is_array(json)) {
        g_autofree char *text = text_from_frozen(json);
        return tree_add(tree, text ? NODE_TEXT : NODE_NULL, text ? text : "", place);
    }
    Node *node = tree_add(tree, json_is_object(json) ? NODE_MAPPING : NODE_LIST, "", place);
    for (size_t i = 0; i < json_array_size(json); i++)
        g_ptr_array_add(node->children, (gpointer)node_from_json(tree, json_array_get(json, i), place));
    for (void *entry = json_object_iter(json); entry; entry = json_object_iter_next(json, entry)) {
        g_ptr_array_add(node->children, tree_add(tree, NODE_TEXT, json_object_iter_key(entry), place));
        g_ptr_array_add(node->children, (gpointer)node_from_json(tree, json_object_iter_value(entry), place));
    }
    return node;
}

Config *config_thaw(const char *frozen, GError **error)
{
    json_auto_t *json = json_loads(frozen, JSON_REJECT_DUPLICATES, NULL);
    g_autoptr(Tree) tree = tree_new();
    const Node *top = node_from_json(tree, json, (Place){"/the frozen job", 1, 1});
    const Node *path = node_get(top, "path"), *connections = node_get(top, "connections");
    const Node *name = node_get(top, "name"), *job = node_get(top, "job");
    if (!path || !name || !node_get(job, "connection") || !connections || connections->kind != NODE_MAPPING) {
        error_set(error, ERROR_FAILED, "the job that was handed to this process is damaged or cut short");
        return NULL;
    }
    g_autoptr(Config) config = config_new(path->text);
    g_autoptr(Reader) reader = reader_new(tree);
    reader->thawing = TRUE;
    for (guint i = 0; i < node_count(connections); i++)
        if (!config_read_connection(config, reader, node_key(connections, i)->text,
                                    node_value(connections, i), error))
            return NULL;
    Job *thawed = config_read_job(config, reader, name->text, job, error);
    const Node *shared = node_get(top, "shared");
    for (guint i = 0; thawed && i < node_item_count(shared); i++)
        if (node_item_count(node_item(shared, i)) == 2)
            sharing_note(thawed, node_item(node_item(shared, i), 0)->text,
                         node_item(node_item(shared, i), 1)->text);
    return thawed ? g_steal_pointer(&config) : NULL;
}
