#include "config/reader.h"

Reader *reader_new(Tree *tree)
{
    Reader *reader = g_new0(Reader, 1);
    reader->tree = tree;
    reader->connections = name_index_new("connection");
    reader->zones = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_time_zone_unref);
    reader->keys = g_string_new(NULL);
    reader->vars = g_hash_table_new(g_str_hash, g_str_equal);
    return reader;
}

void reader_free(Reader *reader)
{
    name_index_free(reader->connections);
    g_hash_table_unref(reader->zones);
    g_hash_table_unref(reader->vars);
    g_string_free(reader->keys, TRUE);
    g_free(reader->subject);
    g_free(reader);
}

void reader_set_subject(Reader *reader, const char *noun, const char *name)
{
    g_free(reader->subject);
    reader->subject = noun ? g_strdup_printf("%s %s", noun, text_shown(name).text) : NULL;
}

gboolean reader_error(const Reader *reader, const Node *node, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return reader->subject ? place_error(node->place, error, "%s: %s", reader->subject, message)
                           : place_error(node->place, error, "%s", message);
}

gboolean reader_locate(const Reader *reader, const Node *node, GError **error)
{
    g_autoptr(GError) cause = error ? g_steal_pointer(error) : NULL;
    return cause && reader_error(reader, node, error, "%s", cause->message);
}

gboolean reader_expected(const Reader *reader, const Node *node, const char *wanted, GError **error)
{
    return reader_error(reader, node, error, "%s must be %s, not %s", reader->keys->str, wanted,
                        node_shown(node).text);
}
