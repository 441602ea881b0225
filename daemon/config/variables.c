#include "config/variables.h"

#include "base/error.h"

#include <string.h>

#define NAME_LETTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"

/* `*at` is just after the "${", and moves past the "}". */
static gboolean append_variable(Reader *reader, const Node *node, const char **at, GString *text,
                                GError **error)
{
    size_t length = strspn(*at, NAME_LETTERS);
    const char *after_name = *at + length, *close = strchr(after_name, '}');
    gboolean has_default = strncmp(after_name, ":-", 2) == 0;
    if (!length || !close || (close != after_name && !has_default)) {
        reader_error(reader, node, error, "%s has a \"${\" that starts no variable", reader->keys->str);
        return error_hint(error,
                          "write ${NAME} or ${NAME:-default}, or $${ for the two characters themselves");
    }
    g_autofree char *name = g_strndup(*at, length);
    const char *value = g_hash_table_lookup(reader->vars, name);
    value = value ? value : g_getenv(name);
    *at = close + 1;
    if (has_default && !(value && *value)) {
        g_string_append_len(text, after_name + 2, close - after_name - 2);
        return TRUE;
    }
    value = !value && reader->forgives_unset ? name : value;
    if (!value) {
        reader_error(reader, node, error, "%s uses the variable %.80s, which is not set", reader->keys->str,
                     name);
        return error_hint(error, "set it in scdd's environment, or give a default: ${%.80s:-value}", name);
    }
    g_string_append(text, value);
    return tree_weigh(reader->tree, (Weight){0, strlen(value)}, node->place, error);
}

const Node *variables_expand(Reader *reader, const Node *node, GError **error)
{
    if (!strstr(node->text, "${"))
        return node;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *at = node->text; *at;) {
        if (strncmp(at, "$${", 3) == 0) {
            g_string_append(text, "${");
            at += 3;
        } else if (strncmp(at, "${", 2) == 0) {
            at += 2;
            if (!append_variable(reader, node, &at, text, error))
                return NULL;
        } else {
            g_string_append_c(text, *at++);
        }
    }
    return tree_add(reader->tree, NODE_TEXT, text->str, node->place);
}

gboolean variables_define(Reader *reader, const Node *vars, GError **error)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    g_string_assign(reader->keys, "vars");
    if (vars && vars->kind != NODE_MAPPING)
        return reader_expected(reader, vars, "a mapping from names to texts", error);
    for (guint i = 0; i < node_count(vars); i++) {
        const Node *name = node_key(vars, i), *value = node_value(vars, i);
        if (!*name->text || name->text[strspn(name->text, NAME_LETTERS)])
            return reader_expected(reader, name, "keyed by names of letters, digits and \"_\"", error);
        if (value->kind != NODE_TEXT)
            return reader_expected(reader, value, "a mapping from names to texts", error);
        if (!(value = variables_expand(reader, value, error)))
            return FALSE;
        g_ptr_array_add(values, (gpointer)value->text);
    }
    for (guint i = 0; i < values->len; i++)
        g_hash_table_insert(reader->vars, (gpointer)node_key(vars, i)->text, values->pdata[i]);
    g_string_truncate(reader->keys, 0);
    return TRUE;
}

static const Node *with_vars_in_text(Reader *reader, const Node *node, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *rest = node->text;
    for (const char *open = strstr(rest, "${"); open; open = strstr(open + 2, "${")) {
        g_autofree char *name = g_strndup(open + 2, strspn(open + 2, NAME_LETTERS));
        const char *value = open[2 + strlen(name)] == '}' ? g_hash_table_lookup(reader->vars, name) : NULL;
        if (!value)
            continue;
        if (!tree_weigh(reader->tree, (Weight){0, strlen(value)}, node->place, error))
            return NULL;
        g_string_append(g_string_append_len(text, rest, open - rest), value);
        rest = open + strlen(name) + 3;
    }
    return rest == node->text
        ? node
        : tree_add(reader->tree, NODE_TEXT, g_string_append(text, rest)->str, node->place);
}

const Node *variables_apply(Reader *reader, const Node *node, GError **error)
{
    if (!node || !g_hash_table_size(reader->vars))
        return node;
    if (!node->children)
        return with_vars_in_text(reader, node, error);
    Node *copy = tree_add(reader->tree, node->kind, "", node->place);
    for (guint i = 0; i < node->children->len; i++) {
        const Node *child = variables_apply(reader, node->children->pdata[i], error);
        if (!child)
            return NULL;
        g_ptr_array_add(copy->children, (gpointer)child);
    }
    return copy;
}
