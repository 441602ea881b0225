#include "survey/key.h"

#include "base/error.h"
#include "layout/columns.h"
#include "survey/names.h"
#include "survey/sample.h"

static gboolean take_given_key(Surveyor *surveyor, GStrv given, GError **error)
{
    const Table *source = surveyor->source, *target = surveyor->target;
    for (; *given; given++) {
        const Column *column = find_named_column(source, source->name, "--key", *given, error);
        if (!column
            || (target->exists && !find_named_column(target, target->name, "--key", column->name, error)))
            return FALSE;
        if (g_ptr_array_find(surveyor->key, column, NULL))
            return error_set(error, ERROR_WRONG, "--key names column %s twice", column->name);
        g_ptr_array_add(surveyor->key, (gpointer)column);
    }
    return TRUE;
}

static gboolean could_be_key(const Surveyor *surveyor, const Column *column)
{
    const Column *paired = column ? table_find(surveyor->target, column->name, NULL) : NULL;
    return column && (paired || !surveyor->target->exists) && !suggests(surveyor, column, USE_ROW_COUNTER);
}

/* The source's columns in a unique index, less those that tell one key's rows apart. */
static GPtrArray *key_in_index(const Surveyor *surveyor, const Index *index)
{
    GPtrArray *key = g_ptr_array_new();
    for (guint i = 0; index->kind == INDEX_UNIQUE && i < index->columns->len; i++) {
        const char *name = index->columns->pdata[i];
        const Column *column = table_find(surveyor->source, name, NULL);
        if (is_own_column(surveyor, table_find(surveyor->target, name, NULL))
            || (column && column == surveyor->changed_at))
            continue;
        if (!could_be_key(surveyor, column)) {
            g_ptr_array_set_size(key, 0);
            break;
        }
        g_ptr_array_add(key, (gpointer)column);
    }
    return key;
}

/* The catalog does not say which index is the primary key, so its signs are weighed. */
static int weight_as_key(const Surveyor *surveyor, const GPtrArray *key)
{
    gboolean required = TRUE, identifies = TRUE;
    for (guint i = 0; i < key->len; i++) {
        required &= ((const Column *)key->pdata[i])->required;
        identifies &= suggests(surveyor, key->pdata[i], USE_IDENTIFIER) > 0;
    }
    return key->len ? 1 + 2 * required + identifies : 0;
}

static gboolean take_indexed_key(Surveyor *surveyor, const Table *table)
{
    int heaviest = 0;
    const char *rival = NULL;
    for (guint i = 0; i < table->indexes->len; i++) {
        g_autoptr(GPtrArray) key = key_in_index(surveyor, table->indexes->pdata[i]);
        int weight = weight_as_key(surveyor, key);
        const char *names = column_names(surveyor, key), *held = column_names(surveyor, surveyor->key);
        if (weight && heaviest && !g_str_equal(names, held))
            rival = weight > heaviest ? held : names;
        if (weight <= heaviest)
            continue;
        heaviest = weight;
        g_ptr_array_set_size(surveyor->key, 0);
        g_ptr_array_extend(surveyor->key, key, NULL, NULL);
    }
    if (heaviest)
        survey_tell(surveyor->survey, "key", "From a primary key or unique index of %s.", table->name);
    if (rival)
        survey_ask(surveyor->survey, "key", "Another one is on %s. Keep the key that never changes.", rival);
    return heaviest > 0;
}

static gboolean tells_rows_apart(const Surveyor *surveyor, gboolean *apart, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_copy(surveyor->key, NULL, NULL);
    if (surveyor->changed_at)
        g_ptr_array_add(columns, (gpointer)surveyor->changed_at);
    gboolean repeats = FALSE, asked = has_repeats(surveyor, surveyor->source, columns, &repeats, error);
    *apart = !repeats;
    return asked;
}

/* A key's columns lead the table, so they are taken from the left until no two rows agree in them. */
static gboolean take_key_from_rows(Surveyor *surveyor, GError **error)
{
    enum { MOST_COLUMNS = 3 };
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    const Column *first = NULL;
    for (guint i = 0; i < surveyor->source->columns->len; i++) {
        Column *column = table_column_at(surveyor->source, i);
        if (!could_be_key(surveyor, column) || column == surveyor->changed_at || column->kind == KIND_OTHER)
            continue;
        first = first ? first : column;
        if (suggests(surveyor, column, USE_IDENTIFIER))
            g_ptr_array_add(named, column);
    }
    if (!named->len && first)
        g_ptr_array_add(named, (gpointer)first);
    gboolean apart = FALSE;
    for (guint i = 0; !apart && i < MIN(named->len, MOST_COLUMNS); i++) {
        g_ptr_array_add(surveyor->key, named->pdata[i]);
        if (!tells_rows_apart(surveyor, &apart, error))
            return FALSE;
    }
    if (apart) {
        survey_ask(surveyor->survey, "key",
                   "No index shows the business key. This is a guess from the names, which the rows of %s "
                   "do not contradict.",
                   surveyor->source->name);
        return TRUE;
    }
    g_ptr_array_set_size(surveyor->key, 0);
    survey_ask(surveyor->survey, "key",
               "Neither an index nor the rows show the business key. Run init again with --key, since the "
               "dimension's conventions cannot be read without it.");
    return TRUE;
}

gboolean find_key(Surveyor *surveyor, GStrv given, GError **error)
{
    gboolean looked = given ? take_given_key(surveyor, given, error)
                            : take_indexed_key(surveyor, surveyor->source)
            || take_indexed_key(surveyor, surveyor->target) || take_key_from_rows(surveyor, error);
    if (!looked || !surveyor->key->len)
        return looked;
    surveyor->job->key = g_new0(char *, surveyor->key->len + 1);
    for (guint i = 0; i < surveyor->key->len; i++)
        surveyor->job->key[i] = g_strdup(((const Column *)surveyor->key->pdata[i])->name);
    if (surveyor->changed_at && is_key_column(surveyor, surveyor->changed_at))
        surveyor->changed_at = NULL;
    for (int use = 0; use < OWN_USES; use++)
        if (surveyor->own[use] && is_key_column(surveyor, surveyor->own[use]))
            surveyor->own[use] = NULL;
    return TRUE;
}

enum { CLAIM_BY_NAME = 2, CLAIM_BY_INDEX = 4 };

static int claim_as_surrogate(const Surveyor *surveyor, const Column *column)
{
    if (is_key_column(surveyor, column) || is_own_column(surveyor, column) || kind_is_time(column->kind)
        || column->generated)
        return 0;
    int by_name = suggests(surveyor, column, USE_SURROGATE);
    gboolean unique = table_is_unique_on(surveyor->target, column);
    if (table_find(surveyor->source, column->name, NULL))
        return unique && by_name && surveyor->own[USE_START] ? 1 : 0;
    return unique && (by_name || column->required || column->has_default) ? CLAIM_BY_INDEX + by_name
                                                                          : by_name;
}

gboolean find_surrogate_key(Surveyor *surveyor, GError **error)
{
    const Column *best = NULL;
    int strongest = 0;
    for (guint i = 0; i < surveyor->target->columns->len; i++) {
        Column *column = table_column_at(surveyor->target, i);
        int claim = claim_as_surrogate(surveyor, column);
        if (claim <= strongest)
            continue;
        /* Keys of other dimensions have such names too, but they repeat. */
        g_autoptr(GPtrArray) alone = g_ptr_array_new();
        g_ptr_array_add(alone, column);
        gboolean repeats = FALSE;
        if (claim < CLAIM_BY_INDEX && !g_str_has_suffix(column->name, "scd_id")
            && !has_repeats(surveyor, surveyor->target, alone, &repeats, error))
            return FALSE;
        best = repeats ? best : column;
        strongest = repeats ? strongest : claim;
    }
    if (!(surveyor->own[USE_SURROGATE] = best))
        return TRUE;
    surveyor->job->target.surrogate_key.column = g_strdup(best->name);
    if (strongest < CLAIM_BY_NAME)
        survey_ask(surveyor->survey, "target.surrogate_key",
                   "%s is taken for the surrogate key since its values do not repeat. scdd will fill it.",
                   best->name);
    if (!best->fills_itself && kind_is_number(best->kind))
        survey_tell(
            surveyor->survey, "target.surrogate_key",
            "It is counted up from its highest value. If a sequence feeds it, name that under `sequence`.");
    if (!best->fills_itself && kind_is_text(best->kind) && best->length && best->length < 32)
        survey_ask(surveyor->survey, "target.surrogate_key",
                   "%s is too short for a UUID. Widen it to 36 characters, or give it a default.",
                   best->name);
    return TRUE;
}
