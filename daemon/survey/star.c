#include "survey/star.h"

#include "session/catalog.h"
#include "sqlgen/list.h"
#include "survey/names.h"

/* More such rows than this are ordinary members, as where an identity counts up from below zero. */
enum { MOST_UNKNOWN = 10 };

static gboolean take_unknown(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Surveyor *surveyor = data;
    if (cursor_number(row, 0) == 0 && cursor_number(row, 1)) {
        survey_ask(surveyor->survey, "target.unknown",
                   "If the row with the surrogate key 0 stands for no member, list it under `unknown`.");
        return TRUE;
    }
    Unknown *unknown = g_new0(Unknown, 1);
    unknown->surrogate_key = g_strdup(cursor_text(row, 0));
    g_ptr_array_add(surveyor->job->target.unknown, unknown);
    return TRUE;
}

gboolean find_unknown_members(Surveyor *surveyor, GError **error)
{
    const Column *surrogate = surveyor->own[USE_SURROGATE];
    if (!surrogate || !kind_is_number(surrogate->kind) || !surveyor->key->len)
        return TRUE;
    Writer *writer = surveyor->session->writer;
    SqlList has_key = sql_list(writer);
    for (GStrv name = surveyor->job->key; *name; name++)
        sql_add(has_key,
                sql_piece(writer, "is_not_null",
                          sql_member(writer, "d", table_find(surveyor->target, *name, NULL)->name)));
    GPtrArray **found = &surveyor->job->target.unknown;
    *found = g_ptr_array_new_with_free_func((GDestroyNotify)unknown_free);
    if (!session_read(surveyor->session,
                      sql_statement(writer, "survey_unknown", "table", sql_table(writer, surveyor->target),
                                    "surrogate", sql_member(writer, "d", surrogate->name), "has_key",
                                    sql_all(has_key), "most", number_text(MOST_UNKNOWN + 1).text),
                      take_unknown, surveyor, error))
        return FALSE;
    if (!(*found)->len || (*found)->len > MOST_UNKNOWN)
        g_clear_pointer(found, g_ptr_array_unref);
    else
        survey_tell(surveyor->survey, "target.unknown",
                    "These rows have no key, or a negative surrogate key, so they are taken to stand for no "
                    "member. Facts without a member point at the first.");
    return TRUE;
}

/* NULL unless the fact table has every column of the key, under the same name. */
static GStrv key_in_facts(const Surveyor *surveyor, const Table *facts, const char *pointer)
{
    g_autoptr(GStrvBuilder) key = g_strv_builder_new();
    for (GStrv name = surveyor->job->key; name && *name; name++) {
        const Column *column = table_find(facts, *name, NULL);
        if (!column || g_str_equal(column->name, pointer))
            return NULL;
        g_strv_builder_add(key, column->name);
    }
    return surveyor->job->key ? g_strv_builder_end(key) : NULL;
}

static char *time_in_facts(const Surveyor *surveyor, const Table *facts)
{
    for (guint i = 0; surveyor->own[USE_START] && i < facts->columns->len; i++) {
        const Column *column = table_column_at(facts, i);
        if (kind_is_time(column->kind) && !suggests(surveyor, column, USE_BOOKKEEPING))
            return g_strdup(column->name);
    }
    return NULL;
}

static gboolean offer_fact(Surveyor *surveyor, const GPtrArray *usual, const Reference *reference,
                           GError **error)
{
    g_autoptr(Table) facts = catalog_find(surveyor->session, usual, reference->table, error);
    if (!facts || (facts->exists && !catalog_describe(surveyor->session, facts, error)))
        return FALSE;
    Fact *fact = g_new(Fact, 1);
    *fact = (Fact){.table = g_strdup(reference->table),
                   .surrogate_key = g_strdup(reference->column),
                   .key = key_in_facts(surveyor, facts, reference->column),
                   .at = time_in_facts(surveyor, facts)};
    g_ptr_array_add(surveyor->survey->facts, fact);
    return TRUE;
}

gboolean find_fact_tables(Surveyor *surveyor, GError **error)
{
    const Column *surrogate = surveyor->own[USE_SURROGATE];
    if (!surrogate)
        return TRUE;
    g_autoptr(GPtrArray) usual = catalog_list(surveyor->session, NULL, error);
    g_autoptr(GPtrArray) references =
        usual ? catalog_list_references(surveyor->session, surveyor->target, error) : NULL;
    for (guint i = 0; references && i < references->len; i++) {
        const Reference *reference = references->pdata[i];
        if (reference->referenced && table_find(surveyor->target, reference->referenced, NULL) == surrogate
            && !offer_fact(surveyor, usual, reference, error))
            return FALSE;
    }
    if (surveyor->survey->facts->len)
        survey_ask(surveyor->survey, "facts",
                   "These tables have a foreign key to %s. To let scdd keep it right, take away the # below. "
                   "First check that `key` names the fact's business key, and `at` its time.",
                   surrogate->name);
    return references != NULL;
}
