#include "survey/names.h"

#include <string.h>

/* The patterns match a name as words_of spells it. Between words, "_?" also takes them run together. */
#define TOOL "(dbt|dlt|scd2?|dwh?|edw|etl|row|rec|record|sys|meta|version|dim)_?"
#define WHEN "(_?(date|dt|datetime|dttm|dtm|dts|time|timestamp|ts|at|on|utc)){0,2}"
#define VALID "(valid|validity|effective|eff|active)_?"
#define FROM "(from|fr|frm|start|strt|begin|beg|since)"
#define UNTIL "(to|end|until|till|thru|through|stop)"
#define FLAG "(_?(row|rec|record|version))?(_?(flag|flg|fl|ind|indicator|yn))?"
#define UPDATED "(last_?)?(updated?|upd|updt|modified|modify|modification|changed?)"
#define INSERTED "(created?|creation|insert(ed)?|ins|load(ed)?)"
#define PREFIX(pattern) "(" pattern ")?"

typedef enum { ANY_TYPE, TIME_TYPE, NUMBER_TYPE, FLAG_TYPE } Fitting;

static const struct {
    Fitting type;
    const char *usual, *possible;
} spellings[USES] = {
    [USE_START] = {TIME_TYPE,
                   "(" TOOL "|" PREFIX(TOOL) VALID ")" FROM WHEN "|" PREFIX(TOOL) "(effective|eff)" WHEN,
                   "((date|dt|ts)_?)?" FROM WHEN},
    [USE_END] = {TIME_TYPE, "(" TOOL "|" PREFIX(TOOL) VALID ")" UNTIL WHEN,
                 "((date|dt|ts)_?)?" UNTIL WHEN "|" PREFIX(TOOL) "(expiration|expiry|expire[ds]?|exp)" WHEN},
    [USE_CURRENT] = {FLAG_TYPE, PREFIX(TOOL) "(is_?)?(current|curr|cur|crnt)" FLAG,
                     PREFIX(TOOL) "(is_?)?(active|latest|last|valid)" FLAG "|(flag|flg)_?(current|active)"},
    [USE_DELETED] = {FLAG_TYPE, PREFIX(TOOL) "(is_?)?(deleted?|del)" FLAG, NULL},
    [USE_NUMBER] = {NUMBER_TYPE, PREFIX(TOOL) "(version|ver|revision)(_?(no|nr|nbr|num|number))?", NULL},
    [USE_INSERTED] = {TIME_TYPE, PREFIX(TOOL) INSERTED WHEN "|date_?" INSERTED, NULL},
    [USE_UPDATED] = {TIME_TYPE, "(?!dbt)" PREFIX(TOOL) UPDATED WHEN "|date_?" UPDATED, NULL},
    [USE_DBT_UPDATED] = {TIME_TYPE, "dbt_updated_at", NULL},
    [USE_SURROGATE] = {ANY_TYPE, "(dbt_)?scd_?id|(technical|surrogate)_?(key|id)|(.*_)?(sk|tk|sid|skey)",
                       "(.*_)?(id|key|pk|wid)"},
    [USE_IDENTIFIER] = {ANY_TYPE, "(.*_)?(id|key|bk|nk|uuid|guid)",
                        "(.*_)?(code|cd|no|nr|nbr|num|number|sku)|.*id"},
    [USE_ROW_COUNTER] = {NUMBER_TYPE,
                         "(row|stg|stage|staging|load|event|change|log|seq)_?(id|no|num)|seq|lsn", NULL},
    [USE_CHANGED_AT] = {TIME_TYPE, "((src|source|row|record)_?)?" UPDATED WHEN "|date_?" UPDATED,
                        "ts|timestamp|(as_?of|event|effective|eff|valid_?from|effective_?from)" WHEN},
    [USE_OPERATION] = {FLAG_TYPE, "(cdc_?)?(op|operation)(_?(type|code))?|change_?type", NULL},
    [USE_BOOKKEEPING] =
        {ANY_TYPE,
         "(.*_)?(hash|hashdiff|hash_diff|checksum|md5)|(.*_)?(batch|load|run|job)_?(id|no)|" PREFIX(
             TOOL) "(load(ed)?|extract(ed)?|ingest(ed)?|synced)" WHEN,
         NULL},
};

/* "valid_from" for ValidFrom, VALID_FROM, "Valid From" and _valid_from. */
static char *words_of(const char *name)
{
    GString *words = g_string_new(NULL);
    gboolean parted = FALSE;
    for (const char *at = name; *at; at++) {
        if (strchr("_- $", *at)) {
            parted = TRUE;
            continue;
        }
        if (words->len && (parted || (g_ascii_isupper(*at) && g_ascii_islower(at[-1]))))
            g_string_append_c(words, '_');
        g_string_append_c(words, g_ascii_tolower(*at));
        parted = FALSE;
    }
    return g_string_free(words, FALSE);
}

static gboolean is_spelt(const char *words, const char *pattern)
{
    g_autofree char *whole = pattern ? g_strconcat("^(", pattern, ")$", NULL) : NULL;
    return whole
        && g_regex_match_simple(whole, words, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_DOLLAR_ENDONLY, 0);
}

gboolean holds_times(const Surveyor *surveyor, const Column *column)
{
    return kind_is_time(column->kind)
        || (session_can(surveyor->session, "times_are_text")
            && (kind_is_text(column->kind) || column->kind == KIND_OTHER));
}

static gboolean type_fits(const Surveyor *surveyor, const Column *column, Fitting type)
{
    if (type == TIME_TYPE)
        return holds_times(surveyor, column);
    if (type == NUMBER_TYPE)
        return kind_is_number(column->kind) || !*column->type;
    return type == ANY_TYPE || !kind_is_time(column->kind);
}

int suggests(const Surveyor *surveyor, const Column *column, Use use)
{
    if (!type_fits(surveyor, column, spellings[use].type))
        return 0;
    g_autofree char *words = words_of(column->name);
    return is_spelt(words, spellings[use].usual) ? 2 : is_spelt(words, spellings[use].possible);
}

const Column *followed_by_name(const Surveyor *surveyor, const Column *column, gboolean *previous)
{
    g_autofree char *words = words_of(column->name);
    *previous = is_spelt(words, "(previous|prev|prior)_.+");
    if (!*previous && !is_spelt(words, "(current|curr|latest)_.+"))
        return NULL;
    for (guint i = 0; i < surveyor->source->columns->len; i++) {
        g_autofree char *other = words_of(table_column_at(surveyor->source, i)->name);
        if (g_str_equal(other, strchr(words, '_') + 1))
            return table_column_at(surveyor->source, i);
    }
    return NULL;
}

gboolean is_own_column(const Surveyor *surveyor, const Column *column)
{
    for (int use = 0; column && use < OWN_USES; use++)
        if (surveyor->own[use] == column)
            return TRUE;
    return FALSE;
}

gboolean is_key_column(const Surveyor *surveyor, const Column *column)
{
    return g_ptr_array_find(surveyor->key, table_find(surveyor->source, column->name, NULL), NULL);
}

/* A column that the source has too is as a rule the business's, such as its own start_date. */
static int claim_of(const Surveyor *surveyor, const Column *column, Use use)
{
    int strength = column->generated || is_own_column(surveyor, column) ? 0 : suggests(surveyor, column, use);
    if (!table_find(surveyor->source, column->name, NULL))
        return strength ? strength + 2 : 0;
    return use <= USE_END || (use == USE_CURRENT && strength == 2) ? strength : 0;
}

static void recognise(Surveyor *surveyor, Use use, const char *setting)
{
    const Column *best = NULL, *rival = NULL;
    int strongest = 0;
    for (guint i = 0; i < surveyor->target->columns->len; i++) {
        const Column *column = table_column_at(surveyor->target, i);
        int claim = claim_of(surveyor, column, use);
        if (claim > strongest) {
            best = column;
            rival = NULL;
            strongest = claim;
        } else if (claim && claim == strongest) {
            rival = column;
        }
    }
    surveyor->own[use] = best;
    if (rival)
        survey_ask(surveyor->survey, setting, "This could be %s as well as %s.", rival->name, best->name);
    if (best && table_find(surveyor->source, best->name, NULL))
        survey_ask(surveyor->survey, setting,
                   "The source has %s too. Its values there are not loaded, since scdd writes this column.",
                   best->name);
}

void recognise_own_columns(Surveyor *surveyor)
{
    static const char *const settings[] = {
        [USE_START] = "target.valid_from",       [USE_END] = "target.valid_to",
        [USE_CURRENT] = "target.current_flag",   [USE_DELETED] = "target.deleted_flag",
        [USE_NUMBER] = "target.version_number",  [USE_INSERTED] = "target.row_inserted_at",
        [USE_UPDATED] = "target.row_updated_at", [USE_DBT_UPDATED] = "target.row_inserted_at",
    };
    for (Use use = 0; use < G_N_ELEMENTS(settings); use++)
        recognise(surveyor, use, settings[use]);
}

void recognise_changed_at(Surveyor *surveyor)
{
    int strongest = 0;
    for (guint i = 0; i < surveyor->source->columns->len; i++) {
        const Column *column = table_column_at(surveyor->source, i);
        int strength = suggests(surveyor, column, USE_CHANGED_AT);
        if (strength > strongest)
            surveyor->changed_at = column;
        strongest = MAX(strongest, strength);
    }
}
