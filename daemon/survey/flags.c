#include "survey/flags.h"

#include "survey/names.h"
#include "survey/sample.h"

/* Each spelling of yes, and then its no. */
static const char *const answers[] = {
    "1",       "0",       "Y",       "N",       "y",      "n",        "T",       "F",
    "t",       "f",       "true",    "false",   "True",   "False",    "TRUE",    "FALSE",
    "yes",     "no",      "Yes",     "No",      "YES",    "NO",       "Current", "Expired",
    "current", "expired", "CURRENT", "EXPIRED", "Active", "Inactive", "A",       "I"};

static int position_among_answers(const char *value)
{
    for (int i = 0; value && i < (int)G_N_ELEMENTS(answers); i++)
        if (g_str_equal(answers[i], value))
            return i;
    return -1;
}

static const char *opposite_of(const char *value)
{
    int position = position_among_answers(value);
    return position < 0 ? NULL : answers[position ^ 1];
}

typedef struct {
    const char *commonest; /* NULL if there is no value */
    guint agreeing, rows;
} Vote;

typedef enum { OF_OPEN_VERSIONS, OF_ENDED_VERSIONS, ON_DELETION } Ballot;

static Vote take_vote(const Surveyor *surveyor, Ballot ballot)
{
    g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);
    Vote vote = {0};
    for (guint i = 0; i < surveyor->versions->len; i++) {
        const Sampled *version = SAMPLED_AT(surveyor->versions, i);
        if (ballot != ON_DELETION && (version->end >= surveyor->open) != (ballot == OF_OPEN_VERSIONS))
            continue;
        const char *value = ballot == ON_DELETION ? version->deleted : version->current;
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, value)) + 1;
        g_hash_table_insert(counts, (gpointer)value, GUINT_TO_POINTER(count));
        vote.rows++;
        if (value && count > vote.agreeing)
            vote = (Vote){value, count, vote.rows};
    }
    return vote;
}

static void set_flag(Flag *flag, const Column *column, const char *yes, const char *no)
{
    gboolean usual = !kind_is_text(column->kind) && (!g_strcmp0(yes, "1") || !g_strcmp0(yes, "true"))
        && !g_strcmp0(no, opposite_of(yes));
    *flag = (Flag){g_strdup(column->name), usual ? NULL : g_strdup(yes), usual ? NULL : g_strdup(no)};
}

static const char *usual_yes(const Column *column)
{
    if (!kind_is_text(column->kind))
        return "1";
    return g_ascii_strcasecmp(column->name, "dbt_is_deleted") == 0 ? "True" : "Y";
}

static void read_current_flag(Surveyor *surveyor, const Column *column)
{
    static const char setting[] = "target.current_flag";
    Vote open = take_vote(surveyor, OF_OPEN_VERSIONS), ended = take_vote(surveyor, OF_ENDED_VERSIONS);
    gboolean alike = open.commonest && open.commonest == ended.commonest;
    gboolean clean = !alike && open.agreeing == open.rows && ended.agreeing == ended.rows;
    if (suggests(surveyor, column, USE_CURRENT) < 2
        && (alike || open.agreeing < open.rows - open.rows / 10)) {
        surveyor->own[USE_CURRENT] = NULL;
        return;
    }
    const char *yes = open.commonest ? open.commonest : opposite_of(ended.commonest);
    const char *no = ended.commonest && !alike ? ended.commonest : opposite_of(yes);
    if (!clean)
        survey_ask(
            surveyor->survey, setting,
            "%s does not follow the dates in every row. Check its values; `scdd verify` lists the rows.",
            column->name);
    if (!yes || !no || (!open.rows && !ended.rows)) {
        if (yes || no || kind_is_text(column->kind))
            survey_ask(surveyor->survey, setting, "The rows do not show both values of %s. Check them.",
                       column->name);
        yes = yes ? yes : usual_yes(column);
        no = no ? no : kind_is_text(column->kind) ? "N" : "0";
    } else if (!ended.rows && suggests(surveyor, column, USE_CURRENT) < 2) {
        survey_ask(surveyor->survey, setting,
                   "No version has ended yet to show that %s marks the current one.", column->name);
    }
    set_flag(&surveyor->job->target.current_flag, column, yes, no);
}

static void read_deleted_flag(Surveyor *surveyor, const Column *column)
{
    const char *seen = take_vote(surveyor, ON_DELETION).commonest;
    int position = position_among_answers(seen);
    const char *yes = position < 0 ? usual_yes(column) : answers[position & ~1];
    gboolean unseen = !seen && g_str_equal(yes, "Y");
    if (unseen || (seen && position < 0))
        survey_ask(surveyor->survey, "target.deleted_flag",
                   "The rows do not show which value of %s means deleted.", column->name);
    const char *no = seen && position < 0 ? seen : opposite_of(yes);
    set_flag(&surveyor->job->target.deleted_flag, column, yes, no);
}

/* 0 unless the column has one value in the open versions, and another in the ended ones. */
static guint agreement_with_ends(const Surveyor *surveyor)
{
    Vote open = take_vote(surveyor, OF_OPEN_VERSIONS), ended = take_vote(surveyor, OF_ENDED_VERSIONS);
    gboolean agrees = open.commonest && ended.commonest && open.commonest != ended.commonest
        && open.agreeing >= open.rows - open.rows / 20 && ended.agreeing >= ended.rows - ended.rows / 20;
    /* Without an ended version, only a yes in every row can tell. */
    gboolean says_yes = !ended.rows && open.rows && open.agreeing == open.rows
        && position_among_answers(open.commonest) % 2 == 0;
    return agrees ? 1 + open.agreeing + ended.agreeing : (guint)says_yes;
}

gboolean find_current_flag(Surveyor *surveyor, GError **error)
{
    const Column *named = surveyor->own[USE_CURRENT], *best = named;
    if (!surveyor->versions->len || !surveyor->own[USE_END]
        || (named && suggests(surveyor, named, USE_CURRENT) == 2))
        return TRUE;
    guint highest = named ? agreement_with_ends(surveyor) : 0;
    for (guint i = 0; i < surveyor->target->columns->len; i++) {
        const Column *column = table_column_at(surveyor->target, i);
        surveyor->own[USE_CURRENT] = named;
        if (!(kind_is_text(column->kind) || kind_is_number(column->kind) || column->kind == KIND_BOOLEAN
              || !*column->type)
            || column->generated || is_own_column(surveyor, column)
            || table_find(surveyor->source, column->name, NULL)
            || suggests(surveyor, column, USE_BOOKKEEPING))
            continue;
        surveyor->own[USE_CURRENT] = column;
        if (!sample_versions(surveyor, error))
            return FALSE;
        if (agreement_with_ends(surveyor) > highest
            && (agreement_with_ends(surveyor) > 1 || column->kind == KIND_BOOLEAN))
            best = column, highest = agreement_with_ends(surveyor);
    }
    surveyor->own[USE_CURRENT] = best;
    return sample_versions(surveyor, error);
}

void read_flags(Surveyor *surveyor)
{
    if (surveyor->own[USE_CURRENT])
        read_current_flag(surveyor, surveyor->own[USE_CURRENT]);
    if (surveyor->own[USE_DELETED])
        read_deleted_flag(surveyor, surveyor->own[USE_DELETED]);
}

void read_version_number(Surveyor *surveyor)
{
    const Column *column = surveyor->own[USE_NUMBER];
    if (!column)
        return;
    guint rows = surveyor->versions->len, from_one = 0, later = 0, counted = 0;
    for (guint i = 0; i < rows; i++) {
        const Sampled *version = SAMPLED_AT(surveyor->versions, i);
        gboolean follows = i && version[-1].key == version->key;
        from_one += !follows && version->number == 1;
        later += follows;
        counted += follows && version->number > version[-1].number;
    }
    if (2 * counted < later) {
        surveyor->own[USE_NUMBER] = NULL;
        return;
    }
    surveyor->job->target.version_number = g_strdup(column->name);
    if (from_one + counted < rows)
        survey_ask(surveyor->survey, "target.version_number",
                   "%s does not count every key's versions from 1, as scdd will.", column->name);
}
