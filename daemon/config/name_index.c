#include "config/name_index.h"

#include "base/error.h"
#include "base/names.h"
#include "config/node.h"

struct NameIndex {
    const char *noun;
    GPtrArray *names;
    GHashTable *items;  /* by exact name */
    GHashTable *folded; /* to the exact name, or to NULL where several are alike */
};

NameIndex *name_index_new(const char *noun)
{
    NameIndex *index = g_new(NameIndex, 1);
    *index = (NameIndex){
        .noun = noun,
        .names = g_ptr_array_new_null_terminated(1, NULL, TRUE),
        .items = g_hash_table_new(g_str_hash, g_str_equal),
        .folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    return index;
}

void name_index_free(NameIndex *index)
{
    g_ptr_array_unref(index->names);
    g_hash_table_unref(index->items);
    g_hash_table_unref(index->folded);
    g_free(index);
}

void name_index_add(NameIndex *index, const char *name, gconstpointer item)
{
    char *folded = names_fold(name);
    g_ptr_array_add(index->names, (gpointer)name);
    g_hash_table_insert(index->items, (gpointer)name, (gpointer)item);
    g_hash_table_insert(index->folded, folded,
                        g_hash_table_contains(index->folded, folded) ? NULL : (gpointer)name);
}

static void explain_unknown(const NameIndex *index, const char *name, GError **error)
{
    enum { MOST_LISTED = 10 };
    error_set(error, ERROR_WRONG, "there is no %s named %s", index->noun, text_shown(name).text);
    const char *nearest =
        index->names->len ? names_nearest(name, (const char *const *)index->names->pdata) : NULL;
    if (nearest) {
        error_hint(error, "did you mean %s?", text_shown(nearest).text);
        return;
    }
    g_autoptr(GString) list = g_string_new(index->names->len ? "" : "none");
    for (guint i = 0; i < MIN(index->names->len, MOST_LISTED); i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", text_shown(index->names->pdata[i]).text);
    error_hint(error, "the job file has %s%s", list->str, index->names->len > MOST_LISTED ? " and more" : "");
}

gpointer name_index_find(const NameIndex *index, const char *name, GError **error)
{
    gpointer item = g_hash_table_lookup(index->items, name);
    if (item)
        return item;
    g_autofree char *folded = names_fold(name);
    gpointer exact = NULL;
    if (!g_hash_table_lookup_extended(index->folded, folded, NULL, &exact)) {
        explain_unknown(index, name, error);
    } else if (!exact) {
        error_set(error, ERROR_WRONG, "%s fits several %ss, whose names differ only in letter case",
                  text_shown(name).text, index->noun);
        error_hint(error, "write the name exactly as the job file has it");
    }
    return exact ? g_hash_table_lookup(index->items, exact) : NULL;
}
