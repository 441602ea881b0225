#include "config/text_types.h"

#include "base/error.h"
#include "base/odbc_string.h"
#include "config/types.h"
#include "model/job.h"

#include <string.h>

json_t *text_to_frozen(const char *text)
{
    g_autofree char *escaped =
        text ? g_uri_escape_string(text, " !\"#$&'()*+,/:;<=>?@[\\]^`{|}", TRUE) : NULL;
    return json_string(escaped);
}

char *text_from_frozen(const json_t *frozen)
{
    return g_uri_unescape_string(json_string_value(frozen), NULL);
}

char *path_beside(const char *file, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(file);
    /* Only the file system knows where ".." leads from a folder that is a link. */
    if (strstr(path, "..") || strstr(folder, ".."))
        return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
    return g_canonicalize_filename(path, folder);
}

gboolean nbsp_error(const Reader *reader, const Node *node, GError **error)
{
    reader_error(reader, node, error, "%s has a non-breaking space (U+00A0)", reader->keys->str);
    return error_hint(error, "replace it with an ordinary space");
}

json_t *write_text(const Field *field G_GNUC_UNUSED, const void *slot)
{
    return text_to_frozen(*(char *const *)slot);
}

static gboolean take_text(const Reader *reader, const Node *node, const char *wanted, char **text,
                          GError **error)
{
    if (node->kind != NODE_TEXT || !*node->text)
        return reader_expected(reader, node, wanted, error);
    *text = g_strdup(node->text);
    return TRUE;
}

static gboolean read_name(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                          GError **error)
{
    if (node->plain
        && (!g_ascii_strcasecmp(node->text, "true") || !g_ascii_strcasecmp(node->text, "false"))) {
        reader_expected(reader, node, "a name", error);
        return error_hint(error, "this key is no switch; if that is the name, put it in quotes");
    }
    return take_text(reader, node, "a name", slot, error);
}

static gboolean read_literal(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                             GError **error)
{
    if (node->kind != NODE_TEXT)
        return reader_expected(reader, node, "a text, a number, true or false", error);
    *(char **)slot = g_strdup(node->text);
    return TRUE;
}

static gboolean read_table(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    if (!strstr(node->text, "${") || reader->thawing)
        return read_name(reader, field, node, slot, error);
    reader_error(reader, node, error, "%s is %s, which has a variable that `vars` lacks", reader->keys->str,
                 node_shown(node).text);
    return error_hint(error, "add it at the top of the job file, such as vars: {env: \"${ENV:-dev}\"}");
}

static gboolean read_value(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    return node->kind == NODE_NULL || read_literal(reader, field, node, slot, error);
}

static json_t *value_to_frozen(const char *value)
{
    return value ? text_to_frozen(value) : json_null();
}

static gboolean read_values(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    GPtrArray *values = *(GPtrArray **)slot = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < node_item_count(node); i++) {
        g_ptr_array_add(values, NULL);
        if (!read_value(reader, field, node_item(node, i), &values->pdata[i], error))
            return FALSE;
    }
    return values->len || reader_error(reader, node, error, "%s cannot be an empty list", reader->keys->str);
}

static json_t *write_values(const Field *field G_GNUC_UNUSED, const void *slot)
{
    const GPtrArray *values = *(GPtrArray *const *)slot;
    json_t *array = json_array();
    for (guint i = 0; i < values->len; i++)
        json_array_append_new(array, value_to_frozen(values->pdata[i]));
    return array;
}

static gboolean read_path(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                          GError **error)
{
    if (!*node->text)
        return reader_expected(reader, node, "a path", error);
    *(char **)slot = reader->thawing ? g_strdup(node->text) : path_beside(node->place.path, node->text);
    return TRUE;
}

static char *relative_sqlite_file(const char *odbc)
{
    g_autofree char *driver = odbc_string_get(odbc, "Driver");
    g_autofree char *file = odbc_string_get(odbc, "Database");
    gboolean relative = driver && strcasestr(driver, "sqlite") && file && *file && !g_path_is_absolute(file)
        && !g_str_equal(file, ":memory:") && !g_str_has_prefix(file, "file:");
    return relative ? g_steal_pointer(&file) : NULL;
}

/* A password or a file's name may really have one; a key or a driver's name does not. */
static gboolean has_stray_nbsp(const char *odbc)
{
    g_autofree char *hidden = odbc_string_hide_passwords(odbc);
    g_autofree char *rest = odbc_string_set(hidden, "Database", "");
    return strstr(rest, NBSP) != NULL;
}

static gboolean read_odbc(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                          GError **error)
{
    g_autofree char *odbc = NULL;
    if (!take_text(reader, node, "a connection string in quotes, such as \"DSN=warehouse\"", &odbc, error))
        return FALSE;
    if (has_stray_nbsp(odbc))
        return nbsp_error(reader, node, error);
    g_autofree char *file = relative_sqlite_file(g_strstrip(odbc));
    g_autofree char *path = file ? path_beside(node->place.path, file) : NULL;
    if (path && strchr(path, ';')) {
        reader_error(reader, node, error,
                     "the path of the SQLite file has a semicolon, which its driver cannot take");
        return error_hint(error, "rename the folder or the file");
    }
    *(char **)slot = path ? odbc_string_set(odbc, "Database", path) : g_steal_pointer(&odbc);
    return TRUE;
}

static gboolean read_connection(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node,
                                void *slot, GError **error)
{
    if (node->kind != NODE_TEXT)
        return reader_expected(reader, node, "the name of one of `connections`", error);
    *(const Connection **)slot = name_index_find(reader->connections, node->text, error);
    return *(const Connection **)slot || reader_locate(reader, node, error);
}

static json_t *write_connection(const Field *field G_GNUC_UNUSED, const void *slot)
{
    const Connection *connection = *(const Connection *const *)slot;
    return connection ? text_to_frozen(connection->name) : NULL;
}

static gboolean read_list(Reader *reader, const Field *field, const FieldType *item, const Node *node,
                          GStrv *list, GError **error)
{
    guint count = node_item_count(node);
    if (count < field->least)
        return reader_error(reader, node, error, "%s cannot be an empty list", reader->keys->str);
    *list = g_new0(char *, count + 1);
    for (guint i = 0; i < count; i++)
        if (!item->read(reader, field, node_item(node, i), &(*list)[i], error))
            return FALSE;
    return TRUE;
}

static gboolean read_names(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    return read_list(reader, field, &type_name, node, slot, error);
}

static gboolean read_literals(Reader *reader, const Field *field, const Node *node, void *slot,
                              GError **error)
{
    return read_list(reader, field, &type_literal, node, slot, error);
}

static gboolean read_command(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    if (node->kind != NODE_TEXT || !strchr(node->text, ' '))
        return read_literals(reader, field, node, slot, error);
    reader_error(reader, node, error, "%s must be a list, since no shell splits it into words",
                 reader->keys->str);
    return error_hint(error, "write [program, argument, ...]");
}

static json_t *write_list(const Field *field G_GNUC_UNUSED, const void *slot)
{
    GStrv list = *(const GStrv *)slot;
    json_t *array = list ? json_array() : NULL;
    for (; list && *list; list++)
        json_array_append_new(array, text_to_frozen(*list));
    return array;
}

static gboolean read_pairs(Reader *reader, const Field *field, const FieldType *value, const Node *node,
                           GPtrArray **pairs, GError **error)
{
    if (node->kind != NODE_MAPPING)
        return reader_expected(reader, node, "a mapping whose keys are the names of columns", error);
    if (node_count(node))
        *pairs = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    for (guint i = 0; i < node_count(node); i++) {
        Pair *pair = g_new0(Pair, 1);
        g_ptr_array_add(*pairs, pair);
        if (!take_text(reader, node_key(node, i), "keyed by the names of columns", &pair->name, error))
            return FALSE;
        if (!value->read(reader, field, node_value(node, i), &pair->value, error))
            return *node_value(node, i)->text || node_value(node, i)->kind != NODE_NULL
                ? error_hint(error, "put the value in quotes")
                : error_hint(error, "between braces, a value that holds a comma needs quotes");
    }
    return TRUE;
}

static gboolean read_name_pairs(Reader *reader, const Field *field, const Node *node, void *slot,
                                GError **error)
{
    return read_pairs(reader, field, &type_name, node, slot, error);
}

static gboolean read_sql_pairs(Reader *reader, const Field *field, const Node *node, void *slot,
                               GError **error)
{
    return read_pairs(reader, field, &type_sql, node, slot, error);
}

static gboolean read_value_pairs(Reader *reader, const Field *field, const Node *node, void *slot,
                                 GError **error)
{
    return read_pairs(reader, field, &(FieldType){read_value, NULL}, node, slot, error);
}

static json_t *write_pairs(const Field *field G_GNUC_UNUSED, const void *slot)
{
    const GPtrArray *pairs = *(GPtrArray *const *)slot;
    json_t *object = pairs ? json_object() : NULL;
    for (guint i = 0; pairs && i < pairs->len; i++) {
        const Pair *pair = pairs->pdata[i];
        json_object_set_new(object, pair->name, value_to_frozen(pair->value));
    }
    return object;
}

const FieldType type_name = {read_name, write_text};
const FieldType type_names = {read_names, write_list};
const FieldType type_literal = {read_literal, write_text};
const FieldType type_literals = {read_literals, write_list};
const FieldType type_name_pairs = {read_name_pairs, write_pairs};
const FieldType type_sql_pairs = {read_sql_pairs, write_pairs};
const FieldType type_path = {read_path, write_text};
const FieldType type_odbc = {read_odbc, write_text};
const FieldType type_connection = {read_connection, write_connection};
const FieldType type_table = {read_table, write_text};
const FieldType type_values = {read_values, write_values};
const FieldType type_value_pairs = {read_value_pairs, write_pairs};
const FieldType type_command = {read_command, write_list};
