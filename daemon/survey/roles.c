#include "survey/roles.h"

#include "base/names.h"
#include "survey/names.h"
#include "survey/sample.h"

static void add_name(GStrv *names, const char *name)
{
    guint count = names_count(*names);
    *names = g_renew(char *, *names, count + 2);
    (*names)[count] = g_strdup(name);
    (*names)[count + 1] = NULL;
}

static void add_pair(GPtrArray **pairs, const char *name, const char *value)
{
    Pair *pair = g_new(Pair, 1);
    *pair = (Pair){g_strdup(name), g_strdup(value)};
    if (!*pairs)
        *pairs = g_ptr_array_new_with_free_func((GDestroyNotify)pair_free);
    g_ptr_array_add(*pairs, pair);
}

static char *key_and_tick(const Surveyor *surveyor, const char *key, Micros time)
{
    return g_strdup_printf("%" G_GINT64_FORMAT " %s", micros_cut(time, surveyor->tick), key);
}

/* Whether a version starts at the time that its own row, or a row of its key in the source, has there. */
static gboolean dates_versions(const Surveyor *surveyor, const GArray *staged)
{
    g_autoptr(GHashTable) starts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < surveyor->versions->len; i++) {
        const Sampled *version = SAMPLED_AT(surveyor->versions, i);
        if (version->start != MICROS_MIN)
            g_hash_table_add(starts, key_and_tick(surveyor, version->key, version->start));
    }
    const GArray *samples[] = {surveyor->versions, staged};
    for (size_t sample = 0; sample < G_N_ELEMENTS(samples); sample++)
        for (guint i = 0; i < samples[sample]->len; i++) {
            const Sampled *row = SAMPLED_AT(samples[sample], i);
            g_autofree char *start =
                row->changed_at == MICROS_MIN ? NULL : key_and_tick(surveyor, row->key, row->changed_at);
            if (start && g_hash_table_contains(starts, start))
                return TRUE;
        }
    return FALSE;
}

static gboolean lacks_times(const GArray *staged)
{
    for (guint i = 0; i < staged->len; i++)
        if (SAMPLED_AT(staged, i)->changed_at == MICROS_MIN)
            return TRUE;
    return FALSE;
}

/* A dimension dated by its loads would find the source's times too old, so there it takes evidence. */
static gboolean weigh_changed_at(Surveyor *surveyor, gboolean keys_repeat, GError **error)
{
    static const char setting[] = "source.changed_at";
    Survey *survey = surveyor->survey;
    const char *name = surveyor->changed_at->name;
    gboolean nulls = FALSE;
    g_autoptr(GArray) staged = sample_source(surveyor, error);
    if (!staged || !has_nulls(surveyor, surveyor->source, surveyor->changed_at, &nulls, error))
        return FALSE;
    Remark *left_out = NULL;
    if (nulls || lacks_times(staged))
        left_out =
            survey_ask(survey, setting,
                       "%s may say when a row became true, but some rows have no time in it. Without it, a "
                       "change is dated by its run.",
                       name);
    else if (dates_versions(surveyor, staged))
        survey_remark(survey, setting, surveyor->tick == G_TIME_SPAN_DAY,
                      "Versions in %s start at their %s, so it is taken to date each change.",
                      surveyor->target->name, name);
    else if (keys_repeat || !surveyor->versions->len)
        survey_ask(survey, setting,
                   "By its name, %s says when a row became true. Without it, a change is dated by its run.",
                   name);
    else
        left_out = survey_ask(survey, setting,
                              "%s may say when a row became true, but no version starts at it. Without it, a "
                              "change is dated by its run.",
                              name);
    *(left_out ? &left_out->suggestion : &surveyor->job->source->changed_at.column) = g_strdup(name);
    return TRUE;
}

gboolean choose_changed_at(Surveyor *surveyor, GError **error)
{
    g_autoptr(GPtrArray) order = g_ptr_array_copy(surveyor->key, NULL, NULL);
    gboolean repeats = FALSE;
    if (order->len && !has_repeats(surveyor, surveyor->source, order, &repeats, error))
        return FALSE;
    if (!surveyor->changed_at)
        survey_tell(
            surveyor->survey, "source.changed_at",
            "A change is dated by its run. If a column says when a row became true, name it as changed_at.");
    else if (!weigh_changed_at(surveyor, repeats, error))
        return FALSE;
    if (repeats && surveyor->job->source->changed_at.column) {
        g_ptr_array_add(order, (gpointer)surveyor->changed_at);
        if (!has_repeats(surveyor, surveyor->source, order, &repeats, error))
            return FALSE;
    }
    if (repeats)
        survey_ask(
            surveyor->survey, "source.order_by",
            "Some rows of %s agree in %s. Where they differ otherwise, order_by must say which is the last.",
            surveyor->source->name, column_names(surveyor, order));
    return TRUE;
}

/* dbt writes there the time of the change, or else that of the run, and leaves it when the version ends. */
static void place_times_of_writing(Surveyor *surveyor)
{
    Job *job = surveyor->job;
    const Column **own = surveyor->own;
    if (own[USE_DBT_UPDATED] && job->source->changed_at.column) {
        add_pair(&job->source->compute, own[USE_DBT_UPDATED]->name,
                 sql_name(surveyor->session->writer, job->source->changed_at.column));
        add_name(&job->carry, own[USE_DBT_UPDATED]->name);
    } else if (own[USE_DBT_UPDATED]) {
        own[USE_INSERTED] = own[USE_DBT_UPDATED];
    }
    job->target.row_inserted_at = own[USE_INSERTED] ? g_strdup(own[USE_INSERTED]->name) : NULL;
    job->target.row_updated_at = own[USE_UPDATED] ? g_strdup(own[USE_UPDATED]->name) : NULL;
}

static gboolean is_name_of_a_default_column(const char *name)
{
    static const char *const defaults[] = {"scd_id", "valid_from", "valid_to", "is_current"};
    for (size_t i = 0; i < G_N_ELEMENTS(defaults); i++)
        if (names_alike(name, defaults[i]))
            return TRUE;
    return FALSE;
}

static void place_source_column(Surveyor *surveyor, const Column *column, gboolean plain)
{
    Job *job = surveyor->job;
    const Column *paired = table_find(surveyor->target, column->name, NULL);
    if (is_key_column(surveyor, column) || is_own_column(surveyor, paired) || (paired && paired->generated)
        || !g_strcmp0(column->name, job->source->changed_at.column))
        return;
    if (suggests(surveyor, column, USE_OPERATION) || suggests(surveyor, column, USE_DELETED))
        survey_ask(surveyor->survey, "source.deleted_when",
                   "If %s marks deletes, say so with deleted_when: its `column`, and the values under `in`.",
                   column->name);
    if (!surveyor->target->exists && is_name_of_a_default_column(column->name)) {
        survey_ask(surveyor->survey, "ignore",
                   "The source's %s is not loaded, since the dimension has a column of its own by that name.",
                   column->name);
    } else if (surveyor->target->exists && !paired) {
        add_name(&job->ignore, column->name);
    } else if (column == surveyor->changed_at || suggests(surveyor, column, USE_BOOKKEEPING)
               || suggests(surveyor, column, USE_ROW_COUNTER)
               || suggests(surveyor, column, USE_CHANGED_AT) == 2) {
        add_name(&job->carry, column->name);
        survey_ask(surveyor->survey, "carry", "By its name, a change of %s alone is no reason for a version.",
                   column->name);
    } else {
        add_name(plain ? &job->overwrite : &job->track, column->name);
    }
}

static gboolean place_follower(Surveyor *surveyor, const Column *column)
{
    Job *job = surveyor->job;
    gboolean previous = FALSE;
    const Column *followed = followed_by_name(surveyor, column, &previous);
    GStrv compared = job->overwrite ? job->overwrite : job->track;
    if (!followed || !compared || !g_strv_contains((const char *const *)compared, followed->name))
        return FALSE;
    add_pair(previous ? &job->previous : &job->latest, column->name, followed->name);
    survey_ask(surveyor->survey, previous ? "previous" : "latest",
               "By its name, %s holds the %s value of %s.", column->name, previous ? "previous" : "latest",
               followed->name);
    return TRUE;
}

static void place_target_column(Surveyor *surveyor, const Column *column)
{
    Survey *survey = surveyor->survey;
    if (table_find(surveyor->source, column->name, NULL) || is_own_column(surveyor, column)
        || column->generated || place_follower(surveyor, column))
        return;
    if (column->fills_itself || column->updates_itself) {
        survey_tell(survey, "inherit", "The database fills %s.", column->name);
    } else if (column->required && !column->has_default) {
        add_name(&surveyor->job->inherit, column->name);
        survey_ask(
            survey, "inherit",
            "%s is NOT NULL without a default, and the source lacks it, so a new key will fail the run. "
            "Give it a default, or take it out of this list and fill it under source.compute.",
            column->name);
    } else if (suggests(surveyor, column, USE_BOOKKEEPING)) {
        survey_ask(survey, "inherit",
                   "%s seems to be an earlier loader's, so new versions get its default. source.compute can "
                   "fill it.",
                   column->name);
    } else {
        add_name(&surveyor->job->inherit, column->name);
    }
}

static void remark_on_roles(const Surveyor *surveyor)
{
    Survey *survey = surveyor->survey;
    const Job *job = surveyor->job;
    survey_ask(survey, "source.mode",
               "A key that %s lacks is left as it is. If the table always holds every live key, write `mode: "
               "snapshot`, which deletes the others.",
               surveyor->source->name);
    if (names_count(job->track))
        survey_tell(
            survey, "track",
            "A change in one of these opens a version. Move those that need no history to `overwrite`.");
    if (job->ignore)
        survey_ask(survey, "ignore",
                   "%s lacks these columns. To load one, take it out of this list, and rename it under "
                   "source.compute or set target.new_columns: add.",
                   surveyor->target->name);
    if (job->inherit)
        survey_remark(survey, "inherit", job->ignore != NULL,
                      "%s lacks these, so a new version copies them from the one before.%s",
                      surveyor->source->name,
                      job->ignore ? " Check that none is an ignored column under another name." : "");
}

void give_roles(Surveyor *surveyor)
{
    gboolean plain = surveyor->job->track != NULL;
    place_times_of_writing(surveyor);
    for (guint i = 0; i < surveyor->source->columns->len; i++)
        place_source_column(surveyor, table_column_at(surveyor->source, i), plain);
    for (guint i = 0; i < surveyor->target->columns->len; i++)
        place_target_column(surveyor, table_column_at(surveyor->target, i));
    remark_on_roles(surveyor);
}
