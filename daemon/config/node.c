#include "config/node.h"

#include "base/error.h"
#include "config/bounds.h"

#include <string.h>

static void node_free(gpointer data)
{
    Node *node = data;
    g_clear_pointer(&node->children, g_ptr_array_unref);
    g_free(node);
}

Tree *tree_new(void)
{
    Tree *tree = g_new0(Tree, 1);
    tree->nodes = g_ptr_array_new_with_free_func(node_free);
    tree->texts = g_string_chunk_new(4096);
    return tree;
}

void tree_free(Tree *tree)
{
    g_ptr_array_unref(tree->nodes);
    g_string_chunk_free(tree->texts);
    g_free(tree);
}

Node *tree_add(Tree *tree, NodeKind kind, const char *text, Place place)
{
    Node *node = g_new(Node, 1);
    *node = (Node){.kind = kind, .place = place, .text = g_string_chunk_insert(tree->texts, text)};
    if (kind == NODE_LIST || kind == NODE_MAPPING)
        node->children = g_ptr_array_new();
    g_ptr_array_add(tree->nodes, node);
    return node;
}

gboolean tree_weigh(Tree *tree, Weight more, Place place, GError **error)
{
    tree->weight.nodes += more.nodes;
    tree->weight.bytes += more.bytes;
    if (tree->nodes->len > MAX_NODES)
        place_error(place, error, "the job file is past the limit of %d keys and values", MAX_NODES);
    else if (tree->weight.nodes > MAX_EXPANDED_NODES)
        place_error(place, error,
                    "with aliases expanded, the job file is past the limit of %d keys and values",
                    MAX_EXPANDED_NODES);
    else if (tree->weight.bytes > MAX_EXPANDED_MEBIBYTES * MEBIBYTE)
        place_error(place, error,
                    "with aliases and variables expanded, the job file is past the limit of %d MiB",
                    MAX_EXPANDED_MEBIBYTES);
    else
        return TRUE;
    return error_hint(error,
                      "let jobs share settings through `<<`, avoid aliases of aliases, or split the file "
                      "between two services");
}

guint node_count(const Node *node)
{
    if (!node || !node->children)
        return 0;
    return node->kind == NODE_MAPPING ? node->children->len / 2 : node->children->len;
}

const Node *node_key(const Node *mapping, guint index)
{
    return g_ptr_array_index(mapping->children, (gsize)index * 2);
}

const Node *node_value(const Node *mapping, guint index)
{
    return g_ptr_array_index(mapping->children, (gsize)index * 2 + 1);
}

guint node_item_count(const Node *node)
{
    return !node ? 0 : node->kind == NODE_LIST ? node->children->len : 1;
}

const Node *node_item(const Node *node, guint index)
{
    return node->kind == NODE_LIST ? g_ptr_array_index(node->children, index) : node;
}

const Node *node_get(const Node *mapping, const char *key)
{
    for (guint i = 0; i < node_count(mapping) && mapping->kind == NODE_MAPPING; i++)
        if (g_str_equal(node_key(mapping, i)->text, key))
            return node_value(mapping, i)->kind == NODE_NULL ? NULL : node_value(mapping, i);
    return NULL;
}

Shown text_shown(const char *text)
{
    enum { LONGEST_SHOWN = 200 };
    g_autofree char *start = g_utf8_make_valid(text, (gssize)strnlen(text, LONGEST_SHOWN + 8));
    g_autoptr(GString) quoted = g_string_new("\"");
    const char *at = start;
    for (gunichar last = 0; *at && last != '=' && quoted->len <= LONGEST_SHOWN; at = g_utf8_next_char(at)) {
        last = g_utf8_get_char(at);
        if (last == ' ' || (g_unichar_isgraph(last) && !g_unichar_isspace(last)))
            g_string_append_unichar(quoted, last);
        else if (last == 0xA0)
            g_string_append(quoted, "<non-breaking space>");
        else
            g_string_append_printf(quoted, "<U+%04X>", last);
    }
    Shown shown;
    g_snprintf(shown.text, sizeof shown.text, "%s%s\"", quoted->str, *at ? "..." : "");
    return shown;
}

Shown node_shown(const Node *node)
{
    static const Shown kinds[] = {
        [NODE_NULL] = {"null"}, [NODE_LIST] = {"a list"}, [NODE_MAPPING] = {"a mapping"}};
    return node->kind == NODE_TEXT ? text_shown(node->text) : kinds[node->kind];
}

gboolean place_error(Place place, GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return error_set(error, ERROR_WRONG, "%s:%u:%u: %s", place.path, place.line, place.column, message);
}
