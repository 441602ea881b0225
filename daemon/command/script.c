#include "command/script.h"

#include "command/grants.h"
#include "command/open.h"
#include "command/plan.h"
#include "command/recorded.h"
#include "command/run.h"
#include "command/settle.h"
#include "facts/advice.h"
#include "layout/build.h"
#include "layout/fit.h"
#include "source/marks.h"
#include "store/setup.h"

#include <string.h>

typedef struct {
    Recorder recorder; /* first, so that a pointer to it is one to the whole */
    Script script;
    StatementListener listener;
    gpointer data;
    const char *account;
    gboolean lacks_tables; /* DDL was held back, so nothing can be asked of those tables */
    GHashTable *listed;    /* the texts so far, since each is listed once */
    GError *error;         /* the first; nothing is listed after it */
} Transcript;

static gboolean matches(const Statement *statement, const char *names)
{
    g_autofree char *pattern = g_strdup_printf("^(%s)$", names);
    return g_regex_match_simple(pattern, statement->name, 0, 0);
}

#define CATALOG                                                                                              \
    "set_up_session|set_time_zone|current_schema|list_tables|list_schema|describe_.*|.*_shape|try_fraction|" \
    "find_references|read_format|current_database|find_serial_sequence"
#define WEIGHTY                                                                                              \
    "copy_(raw|converted)|read_intervals|count_distinct|take_census|classify.*|find_(missing|.*_keys)|"      \
    "(close|rewrite|insert)_versions|remove_rows|merge|assemble|delete_staged"

static gboolean add_plan_line(const Cursor *row, gpointer lines, G_GNUC_UNUSED GError **error)
{
    for (guint i = 0; i < cursor_width(row); i++)
        g_string_append_printf(lines, "%s%s", i ? " | " : "", cursor_text(row, i) ? cursor_text(row, i) : "");
    g_string_append_c(lines, '\n');
    return TRUE;
}

static void explain(Transcript *transcript, Session *session, const Statement *statement)
{
    const char *longest = statement->parts[0];
    for (GStrv part = statement->parts; *part; part++)
        longest = strlen(*part) > strlen(longest) ? *part : longest;
    g_autoptr(GString) lines = g_string_new(NULL);
    if (session_read(session, sql_statement(session->writer, "explain", "statement", longest), add_plan_line,
                     lines, &transcript->error))
        transcript->listener(statement, lines->str, transcript->data);
}

static gboolean is_new(const Transcript *transcript, const Statement *statement)
{
    return g_hash_table_add(transcript->listed, g_strjoinv(";", statement->parts));
}

static gboolean take(Recorder *recorder, Session *session, const Statement *statement)
{
    Transcript *transcript = (Transcript *)recorder;
    gboolean asks_catalog = matches(statement, CATALOG);
    if (statement->fault && !transcript->error)
        transcript->error = g_error_copy(statement->fault);
    if (transcript->error)
        return matches(statement, "rollback");
    if ((transcript->script == SCRIPT_RUN || (transcript->script == SCRIPT_SETUP && !asks_catalog))
        && is_new(transcript, statement))
        transcript->listener(statement, NULL, transcript->data);
    if (transcript->script == SCRIPT_EXPLAIN && matches(statement, WEIGHTY) && is_new(transcript, statement))
        explain(transcript, session, statement);
    transcript->lacks_tables |= matches(statement, "create_(targets|jobs|pauses)");
    /* An explained write is planned against real work tables. */
    if (transcript->script == SCRIPT_EXPLAIN)
        return !recorder->holds_back || matches(statement, "explain|rollback|create_.*");
    return asks_catalog || (!transcript->lacks_tables && matches(statement, "read_state"));
}

/* The plans are those for the source as it is now. The engine cannot plan a write to a table or column that
 * is still to be made. */
static gboolean explain_run(const Store *store, const RunOptions *options, GError **error)
{
    Findings found;
    g_auto(RunResult) unused = new_result(store->job);
    if (!preview_run(store, options, &found, error))
        return FALSE;
    const Dimension *dim = found.changes.dim;
    gboolean is_there = store->target->exists && store_has_own_table(store, "undo");
    for (guint i = 0; i < dim->layout->fields->len; i++)
        is_there &= !FIELD_AT(dim->layout, i)->absent;
    options->observer.recorder->holds_back = is_there;
    gboolean explained = !is_there
        || (take_change_set(dim, found.changes.table, &found.changes, error)
            && carry_out_run(&found, options, &unused, error));
    options->observer.recorder->holds_back = FALSE;
    store->session->in_transaction = TRUE; /* the commit was held back */
    return explained;
}

/* Also widens the columns that are too narrow for the source, which a run never does. */
static gboolean play_setup(Store *store, const Layout *found, GError **error)
{
    g_autoptr(Table) target = table_copy(found->target);
    gboolean played = set_up_shared(store, error);
    for (guint i = 0; played && found->target->exists && i < found->fields->len; i++) {
        const Field *field = FIELD_AT(found, i);
        const Column *wider = wider_source(found, field->follows ? field->follows : field, field->column);
        if (wider)
            played = session_do(
                store->session,
                widen_column(found->writer, target, table_column(target, field->column->name), wider), error);
    }
    for (guint i = target->columns->len; i-- > 0;) {
        const Field *field = layout_field_of(found, table_column_at(found->target, i));
        if (!target->exists || (field && field->absent))
            g_ptr_array_remove_index(target->columns, i);
    }
    const Layout *layout = played ? layout_for(found, target, error) : NULL;
    return layout && set_up_job(store, layout, error)
        && (!may_need_marks(layout) || set_up_own(store, layout, "marks", NULL, error))
        && (!layout->job->personal || set_up_own(store, layout, "erased", NULL, error));
}

static gboolean play(const Job *job, Transcript *transcript, GError **error)
{
    RunOptions options = {.observer.recorder = &transcript->recorder};
    if (transcript->script == SCRIPT_RUN) {
        g_auto(RunResult) result = {0};
        run_job(job, &options, &result);
        *error = g_steal_pointer(&result.error);
        return !*error;
    }
    g_autoptr(Store) store = transcript->script == SCRIPT_EXPLAIN
        ? open_to_read(job, &options.observer, error)
        : store_open(job, TO_INSPECT, &options.observer, error);
    if (!store || transcript->script == SCRIPT_EXPLAIN)
        return store && explain_run(store, &options, error);
    const Dimension *dim =
        (transcript->script == SCRIPT_LOOKUP && store->target->exists ? open_target : open_for_load)(store,
                                                                                                     error);
    if (!dim || transcript->script == SCRIPT_SETUP)
        return dim && play_setup(store, dim->layout, error)
            && (!transcript->account || play_grants(store, dim->layout, transcript->account, error));
    transcript->script = SCRIPT_RUN;
    gboolean any_keyed = FALSE;
    for (guint i = 0; i < dim->layout->facts->len; i++) {
        any_keyed |= FACT_AT(dim->layout, i)->key != NULL;
        if (FACT_AT(dim->layout, i)->key
            && !session_do(dim->session, lookup_statement(dim->layout, FACT_AT(dim->layout, i)), error))
            return FALSE;
    }
    return any_keyed || session_do(dim->session, lookup_statement(dim->layout, NULL), error);
}

gboolean script_job(const Job *job, Script script, const char *account, StatementListener listener,
                    gpointer data, GError **error)
{
    g_autoptr(GHashTable) listed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Transcript transcript = {
        {take, script != SCRIPT_EXPLAIN}, script, listener, data, .account = account, .listed = listed};
    g_autoptr(GError) cause = NULL;
    Job adding = *job;
    adding.target.new_columns = NEW_COLUMNS_ADD;
    gboolean played = play(script == SCRIPT_SETUP ? &adding : job, &transcript, &cause) && !transcript.error;
    if (!played)
        g_propagate_error(error, transcript.error ? transcript.error : g_steal_pointer(&cause));
    return played;
}
