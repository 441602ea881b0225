#include "config/roles.h"

#include "base/error.h"
#include "base/names.h"

typedef struct {
    const Reader *reader;
    GHashTable *by_column; /* the folded name, to the key that gave the role */
} Roles;

static GHashTable *role_table_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static const char *role_of(const Roles *roles, const Node *column)
{
    g_autofree char *folded = names_fold(column->text);
    return g_hash_table_lookup(roles->by_column, folded);
}

static gboolean give_role(Roles *roles, const Node *column, const char *role, GError **error)
{
    const char *earlier = role_of(roles, column);
    if (!earlier)
        return g_hash_table_insert(roles->by_column, names_fold(column->text), (gpointer)role);
    if (g_str_equal(earlier, role))
        return reader_error(roles->reader, column, error, "the column %s is twice in %s",
                            node_shown(column).text, role);
    reader_error(roles->reader, column, error, "the column %s has two roles: %s and %s",
                 node_shown(column).text, earlier, role);
    return error_hint(error, "keep it in one of the two; `compute` can make a copy under another name");
}

static gboolean give_to_items(Roles *roles, const Node *list, const char *role, GError **error)
{
    for (guint i = 0; i < node_item_count(list); i++)
        if (!give_role(roles, node_item(list, i), role, error))
            return FALSE;
    return TRUE;
}

static gboolean give_to_keys(Roles *roles, const Node *mapping, const char *role, GError **error)
{
    for (guint i = 0; i < node_count(mapping); i++)
        if (!give_role(roles, node_key(mapping, i), role, error))
            return FALSE;
    return TRUE;
}

static gboolean give_listed_roles(Roles *roles, const Node *job, GError **error)
{
    static const char *const lists[] = {"key",   "track", "overwrite", "overwrite_current",
                                        "fixed", "carry", "inherit",   "ignore"};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        if (!give_to_items(roles, node_get(job, lists[i]), lists[i], error))
            return FALSE;
    return TRUE;
}

static gboolean check_followed(const Roles *roles, const Node *job, const char *key, GError **error)
{
    const Node *pairs = node_get(job, key);
    for (guint i = 0; i < node_count(pairs); i++) {
        const Node *followed = node_value(pairs, i);
        const char *role = role_of(roles, followed);
        if (names_alike(node_key(pairs, i)->text, followed->text))
            return reader_error(roles->reader, followed, error, "in %s, the column %s follows itself", key,
                                node_shown(followed).text);
        if (g_strcmp0(role, "ignore") == 0 || g_strcmp0(role, "inherit") == 0)
            return reader_error(roles->reader, followed, error,
                                "%s follows the column %s, which is in %s and so not loaded", key,
                                node_shown(followed).text, role);
    }
    return TRUE;
}

static gboolean is_ignored(gpointer column G_GNUC_UNUSED, gpointer role, gpointer data G_GNUC_UNUSED)
{
    return g_str_equal(role, "ignore");
}

static gboolean give_own_roles(Roles *roles, const Node *job, GError **error)
{
    static const char *const own[] = {"surrogate_key",   "valid_from",     "valid_to",
                                      "current_flag",    "deleted_flag",   "version_number",
                                      "row_inserted_at", "row_updated_at", "inferred_flag"};
    /* A source column may well be ignored because the target uses its name for something else. */
    g_hash_table_foreach_remove(roles->by_column, is_ignored, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++) {
        const Node *value = node_get(node_get(job, "target"), own[i]);
        if (!give_to_items(roles, value && value->kind == NODE_MAPPING ? node_get(value, "column") : value,
                           own[i], error))
            return FALSE;
    }
    return give_to_keys(roles, node_get(job, "previous"), "previous", error)
        && give_to_keys(roles, node_get(job, "latest"), "latest", error);
}

gboolean roles_check(const Reader *reader, const Node *job, GError **error)
{
    g_autoptr(GHashTable) table = role_table_new();
    Roles roles = {reader, table};
    return give_listed_roles(&roles, job, error) && check_followed(&roles, job, "previous", error)
        && check_followed(&roles, job, "latest", error) && give_own_roles(&roles, job, error);
}

gboolean roles_check_computed(const Reader *reader, const Node *compute, GError **error)
{
    g_autoptr(GHashTable) table = role_table_new();
    return give_to_keys(&(Roles){reader, table}, compute, "compute", error);
}
