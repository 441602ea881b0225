#include "config/variables.h"

#include "base/error.h"

#include <string.h>

/* `*at` is just after the "${", and moves past the "}". */
static gboolean append_variable(Reader *reader, const Node *node, const char **at, GString *text,
                                GError **error)
{
    size_t length = strspn(*at, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    const char *after_name = *at + length, *close = strchr(after_name, '}');
    gboolean has_default = strncmp(after_name, ":-", 2) == 0;
    if (!length || !close || (close != after_name && !has_default)) {
        reader_error(reader, node, error, "%s has a \"${\" that starts no variable", reader->keys->str);
        return error_hint(error,
                          "write ${NAME} or ${NAME:-default}, or $${ for the two characters themselves");
    }
    g_autofree char *name = g_strndup(*at, length);
    const char *value = g_getenv(name);
    *at = close + 1;
    if (has_default && !(value && *value)) {
        g_string_append_len(text, after_name + 2, close - after_name - 2);
        return TRUE;
    }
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
