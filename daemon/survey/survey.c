#include "survey/survey.h"

#include "base/error.h"
#include "base/names.h"
#include "session/catalog.h"
#include "session/connect.h"
#include "survey/flags.h"
#include "survey/key.h"
#include "survey/names.h"
#include "survey/roles.h"
#include "survey/star.h"
#include "survey/validity.h"

/* "customer" for stg_customer, and for dim_customer. */
static char *subject_of(const Table *table)
{
    g_autoptr(GRegex) affix = g_regex_new(
        "^(stg|stage|staging|src|raw|dim|d)_(?=.)|(?<=.)_(stg|staging|dim)$", G_REGEX_CASELESS, 0, NULL);
    return g_regex_replace_literal(affix, table->name, -1, 0, "", 0, NULL);
}

static char *name_for_target(const Table *source)
{
    g_autofree char *subject = subject_of(source);
    g_autofree char *name = g_strconcat("dim_", subject, NULL);
    return names_alike(name, source->name) ? g_strconcat(name, "_history", NULL) : g_steal_pointer(&name);
}

static void remark_on_target(const Surveyor *surveyor, const GPtrArray *usual, gboolean named)
{
    const char *name = surveyor->job->target.table;
    if (!named)
        survey_ask(surveyor->survey, "target.table",
                   "No --target was given, so it is named after the source.");
    if (surveyor->target->exists)
        return;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    for (guint i = 0; i < usual->len; i++) {
        const Table *table = usual->pdata[i];
        if (table->exists && !g_str_equal(table->name, surveyor->source->name))
            g_ptr_array_add(others, table->name);
    }
    g_ptr_array_add(others, NULL);
    const char *nearest = named ? names_nearest(name, (const char *const *)others->pdata) : NULL;
    survey_remark(surveyor->survey, "target.table", named, "%s does not exist; the first run creates it.",
                  name);
    if (nearest)
        survey_ask(surveyor->survey, "target.table", "If you meant %s, run init again with that name.",
                   nearest);
}

static gboolean describe(Session *session, Table *table, GError **error)
{
    return !table->exists
        || (catalog_describe(session, table, error) && catalog_describe_indexes(session, table, error));
}

static gboolean open_tables(Surveyor *surveyor, const SurveyRequest *request, GError **error)
{
    Session *session = surveyor->session;
    Job *job = surveyor->job;
    g_autoptr(GPtrArray) usual = catalog_list(session, NULL, error);
    if (!usual || !(surveyor->source = catalog_require(session, usual, "--source", request->source, error)))
        return FALSE;
    job->source->table = g_strdup(request->source);
    job->target.table = request->target ? g_strdup(request->target) : name_for_target(surveyor->source);
    if (!(surveyor->target = catalog_find(session, usual, job->target.table, error)))
        return FALSE;
    if (g_str_equal(surveyor->source->name, surveyor->target->name)
        && g_strcmp0(surveyor->source->schema, surveyor->target->schema) == 0) {
        error_set(error, ERROR_WRONG, "--source and --target are both %s", surveyor->source->name);
        return error_hint(error, "the source holds the new rows, and the target is the dimension");
    }
    job->name = subject_of(surveyor->target);
    remark_on_target(surveyor, usual, request->target != NULL);
    return describe(session, surveyor->source, error) && describe(session, surveyor->target, error);
}

static gboolean draft_job(Surveyor *surveyor, const SurveyRequest *request, GError **error)
{
    if (!open_tables(surveyor, request, error))
        return FALSE;
    recognise_own_columns(surveyor);
    recognise_changed_at(surveyor);
    if (!(find_key(surveyor, request->key, error) && find_surrogate_key(surveyor, error)
          && read_validity(surveyor, error)))
        return FALSE;
    if (!find_current_flag(surveyor, error))
        return FALSE;
    read_flags(surveyor);
    read_version_number(surveyor);
    if (!choose_changed_at(surveyor, error))
        return FALSE;
    give_roles(surveyor);
    return find_unknown_members(surveyor, error) && find_fact_tables(surveyor, error);
}

Survey *survey_tables(const Connection *connection, const SurveyRequest *request, GError **error)
{
    g_autoptr(Survey) survey = survey_new();
    g_autoptr(Session) session = session_open(survey->job, connection, FOR_WORK, NULL, error);
    g_autoptr(GPtrArray) key = g_ptr_array_new();
    g_autoptr(GArray) versions = g_array_new(FALSE, FALSE, sizeof(Sampled));
    g_autoptr(GStringChunk) texts = g_string_chunk_new(4096);
    Surveyor surveyor = {.session = session,
                         .survey = survey,
                         .job = survey->job,
                         .key = key,
                         .versions = versions,
                         .texts = texts,
                         .open = MICROS_MAX,
                         .tick = 1};
    gboolean drafted = session && draft_job(&surveyor, request, error);
    g_clear_pointer(&surveyor.source, table_free);
    g_clear_pointer(&surveyor.target, table_free);
    return drafted ? g_steal_pointer(&survey) : NULL;
}
