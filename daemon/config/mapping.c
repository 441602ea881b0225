#include "config/mapping.h"

#include "base/error.h"

static gboolean note_key(GHashTable *seen, const Node *key, GError **error)
{
    if (key->children) {
        place_error(key->place, error, "a key must be a name, not %s", node_shown(key).text);
        return error_hint(error, "a value that starts with \"{\" or \"[\" needs quotes");
    }
    const Node *first = g_hash_table_lookup(seen, key->text);
    if (first) {
        place_error(key->place, error, "the key %s is repeated; it is first in line %u",
                    text_shown(key->text).text, first->place.line);
        return error_hint(error, "keep one of the two");
    }
    g_hash_table_insert(seen, (gpointer)key->text, (gpointer)key);
    return TRUE;
}

/* The mapping's own keys win, and then those of the earliest mapping that is merged. */
static gboolean merge(Node *mapping, GHashTable *seen, const Node *merged, GError **error)
{
    for (guint i = 0; i < node_item_count(merged); i++) {
        const Node *other = node_item(merged, i);
        if (other->kind != NODE_MAPPING) {
            place_error(other->place, error, "`<<` takes a mapping or a list of mappings");
            return error_hint(error, "write `<<: *name` or `<<: [*one, *other]`");
        }
        for (guint entry = 0; entry < node_count(other); entry++)
            if (g_hash_table_add(seen, (gpointer)node_key(other, entry)->text)) {
                g_ptr_array_add(mapping->children, (gpointer)node_key(other, entry));
                g_ptr_array_add(mapping->children, (gpointer)node_value(other, entry));
            }
    }
    return TRUE;
}

gboolean mapping_resolve(Node *mapping, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const Node *merged = NULL;
    for (guint i = 0; i < node_count(mapping);) {
        const Node *key = node_key(mapping, i);
        if (!note_key(seen, key, error))
            return FALSE;
        if (key->plain && g_str_equal(key->text, "<<")) {
            merged = node_value(mapping, i);
            g_ptr_array_remove_range(mapping->children, 2 * i, 2);
        } else {
            i++;
        }
    }
    return merge(mapping, seen, merged, error);
}
