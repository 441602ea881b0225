#include "config/load.h"

#include "base/error.h"
#include "config/assemble.h"
#include "config/bounds.h"
#include "config/files.h"
#include "config/job_rules.h"
#include "config/order.h"
#include "config/sharing.h"
#include "config/text_types.h"
#include "config/variables.h"

#include <string.h>
#include <unistd.h>

static char *find_file(const char *path, GError **error)
{
    static const char *const usual[] = {"scdd.yaml", "/etc/scdd/scdd.yaml"};
    const char *variable = g_getenv("SCDD_CONFIG");
    if (!path && variable && *variable)
        path = variable;
    for (size_t i = 0; !path && i < G_N_ELEMENTS(usual); i++)
        if (g_file_test(usual[i], G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK))
            path = usual[i];
    if (!path) {
        error_set(error, ERROR_WRONG, "there is no job file: neither ./%s nor %s exists", usual[0], usual[1]);
        error_hint(error, "name one with -c FILE or $SCDD_CONFIG, or let `scdd init` write one");
        return NULL;
    }
    g_autofree char *neighbour = g_canonicalize_filename(usual[0], NULL);
    return path_beside(neighbour, path);
}

/* The jobs or the connections of all files. */
typedef struct {
    const char *noun;
    guint most;
    GPtrArray *names; /* of Node */
    GPtrArray *nodes;
    GHashTable *seen;
} Entries;

static Entries entries_new(const char *noun, guint most)
{
    return (Entries){noun, most, g_ptr_array_new(), g_ptr_array_new(),
                     g_hash_table_new(g_str_hash, g_str_equal)};
}

static void entries_clear(Entries *entries)
{
    g_ptr_array_unref(entries->names);
    g_ptr_array_unref(entries->nodes);
    g_hash_table_unref(entries->seen);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entries, entries_clear)

static gboolean check_name(const Entries *entries, const Node *name, GError **error)
{
    if (entries->names->len == entries->most)
        return place_error(name->place, error, "too many %ss: the limit is %u", entries->noun, entries->most);
    if (!*name->text || strlen(name->text) > MAX_NAME_BYTES)
        return place_error(name->place, error, "the name of a %s must have from 1 to %d bytes", entries->noun,
                           MAX_NAME_BYTES);
    const Node *first = g_hash_table_lookup(entries->seen, name->text);
    if (!first)
        return TRUE;
    place_error(name->place, error, "the %s %s is repeated; it is first at %s:%u:%u", entries->noun,
                text_shown(name->text).text, first->place.path, first->place.line, first->place.column);
    return error_hint(error, "rename or remove one of the two");
}

static gboolean add_entries(Entries *entries, const Node *mapping, GError **error)
{
    if (mapping && mapping->kind != NODE_MAPPING) {
        place_error(mapping->place, error, "%ss must be a mapping from names to %ss", entries->noun,
                    entries->noun);
        return error_hint(error,
                          "start each with its name and a colon, without a dash, and indent its keys below");
    }
    for (guint i = 0; i < node_count(mapping); i++) {
        const Node *name = node_key(mapping, i);
        if (!check_name(entries, name, error))
            return FALSE;
        g_hash_table_insert(entries->seen, (gpointer)name->text, (gpointer)name);
        g_ptr_array_add(entries->names, (gpointer)name);
        g_ptr_array_add(entries->nodes, (gpointer)node_value(mapping, i));
    }
    return TRUE;
}

static const char *entry_name(const Entries *entries, guint index)
{
    return ((const Node *)entries->names->pdata[index])->text;
}

static char *default_socket(void)
{
    /* systemd joins several folders with colons. */
    const char *folders = g_getenv("RUNTIME_DIRECTORY");
    g_autofree char *folder = folders && *folders
        ? g_strndup(folders, strcspn(folders, ":"))
        : g_strdup(geteuid() == 0 ? "/run/scdd" : g_get_user_runtime_dir());
    g_autofree char *path = g_build_filename(folder, "scdd.sock", NULL);
    return g_canonicalize_filename(path, NULL);
}

static gboolean read_service(Config *config, Reader *reader, const Node *node, GError **error)
{
    g_string_assign(reader->keys, "service");
    reader->expanding = TRUE;
    if (node && !section_read(reader, &service_section, node, &config->service, error))
        return FALSE;
    g_string_truncate(reader->keys, 0);
    if (!config->service.socket)
        config->service.socket = default_socket();
    return TRUE;
}

static gboolean read_connections(Config *config, Reader *reader, const Entries *entries, GError **error)
{
    reader->expanding = TRUE;
    for (guint i = 0; i < entries->nodes->len; i++)
        if (!config_read_connection(config, reader, entry_name(entries, i), entries->nodes->pdata[i], error))
            return FALSE;
    return TRUE;
}

static gboolean read_jobs(Config *config, Reader *reader, const Entries *entries, GError **error)
{
    reader->expanding = FALSE;
    for (guint i = 0; i < entries->nodes->len; i++) {
        const Node *node = entries->nodes->pdata[i];
        Job *job = config_read_job(config, reader, entry_name(entries, i), node, error);
        if (!job || !job_rules_apply(reader, config, node, job, error))
            return FALSE;
    }
    for (guint i = 0; i < entries->nodes->len; i++) {
        const Node *former = node_get(entries->nodes->pdata[i], "renamed_from");
        if (former && g_hash_table_contains(entries->seen, former->text)) {
            place_error(former->place, error, "renamed_from: the file still has a job %s",
                        node_shown(former).text);
            return error_hint(error, "remove that job, or this key");
        }
    }
    sharing_find(config->jobs);
    return order_jobs(reader, config->jobs, entries->nodes, error);
}

static gboolean read_files(Config *config, Reader *reader, const GArray *files, gboolean offline,
                           GError **error)
{
    if (!variables_define(reader, g_array_index(files, FileParts, 0).vars, error))
        return FALSE;
    g_auto(Entries) connections = entries_new("connection", MAX_JOBS);
    g_auto(Entries) jobs = entries_new("job", MAX_JOBS);
    for (guint i = 0; i < files->len; i++) {
        const FileParts *file = &g_array_index(files, FileParts, i);
        const Node *expanded = variables_apply(reader, file->jobs, error);
        if ((file->jobs && !expanded) || !add_entries(&connections, file->connections, error)
            || !add_entries(&jobs, expanded, error))
            return FALSE;
    }
    if (!read_service(config, reader, g_array_index(files, FileParts, 0).service, error))
        return FALSE;
    reader->forgives_unset = offline;
    return read_connections(config, reader, &connections, error) && read_jobs(config, reader, &jobs, error);
}

static Config *load(const char *path, gboolean offline, GError **error)
{
    g_autofree char *found = find_file(path, error);
    if (!found)
        return NULL;
    g_autoptr(Config) config = config_new(found);
    g_autoptr(Tree) tree = tree_new();
    g_autoptr(Reader) reader = reader_new(tree);
    g_autoptr(GArray) files = files_read(reader, found, error);
    return files && read_files(config, reader, files, offline, error) ? g_steal_pointer(&config) : NULL;
}

Config *config_load(const char *path, GError **error)
{
    return load(path, FALSE, error);
}

Config *config_load_offline(const char *path, GError **error)
{
    return load(path, TRUE, error);
}
