/* `scdd sql`: the statements of a run, written but not sent. */
#include "engine/inspect.h"
#include "engine/run.h"

typedef struct {
    Run *run;
    gboolean explains;
    StatementListener listener;
    gpointer data;
    GError *error; /* the first; nothing is listed after it */
} Scribe;

static gboolean add_plan_line(const Cursor *row, gpointer lines, G_GNUC_UNUSED GError **error)
{
    for (guint i = 0; i < cursor_width(row); i++)
        g_string_append_printf(lines, "%s%s", i ? " | " : "", cursor_text(row, i) ? cursor_text(row, i) : "");
    g_string_append_c(lines, '\n');
    return TRUE;
}

static void list(Scribe *scribe, Statement *statement)
{
    g_autoptr(Statement) owned = statement;
    if (owned->fault && !scribe->error)
        scribe->error = g_error_copy(owned->fault);
    if (!scribe->error && owned->parts[0] && !scribe->explains)
        scribe->listener(owned, NULL, scribe->data);
}

/* A statement whose plan is worth seeing. */
static void list_weighty(Scribe *scribe, Statement *statement)
{
    if (!scribe->explains || statement->fault || scribe->error) {
        list(scribe, statement);
        return;
    }
    g_autoptr(Statement) owned = statement;
    g_autoptr(GString) lines = g_string_new(NULL);
    Run *run = scribe->run;
    if (session_read(run->session, sql_statement(run->writer, "explain", "statement", owned->parts[0]),
                     add_plan_line, lines, &scribe->error))
        scribe->listener(owned, lines->str, scribe->data);
}

static void list_all(Scribe *scribe, GPtrArray *statements)
{
    while (statements && statements->len)
        list(scribe, g_ptr_array_steal_index(statements, 0));
    if (statements)
        g_ptr_array_unref(statements);
}

static void list_work(Scribe *scribe, Work work)
{
    Run *run = scribe->run;
    if (scribe->explains && !scribe->error && !run->made[work])
        work_begin(run, work, &scribe->error);
    else if (session_can(run->session, "temporary_tables"))
        list(scribe, plan_create(&run->plan, work_name(work)));
}

static void list_reading(Scribe *scribe)
{
    const Plan *plan = &scribe->run->plan;
    const Layout *layout = plan->layout;
    const Source *source = layout->job->source;
    if (plan->copies_raw)
        list_work(scribe, WORK_RAW);
    for (guint i = 0; plan->copies_raw && !scribe->run->remote && i < layout->inputs->len; i++)
        list_weighty(scribe, plan_copy_raw(plan, INPUT_AT(layout, i)));
    if (plan->copies_converted)
        list_work(scribe, WORK_STAGED);
    list_work(scribe, WORK_ROWS);
    for (guint i = 0; (plan->copies_converted || !source) && i < layout->inputs->len; i++)
        list_weighty(scribe, plan_copy_converted(plan, INPUT_AT(layout, i)));
    if (!source)
        return;
    if (layout->feed != FEED_DATED && !plan->target_is_empty)
        list_weighty(scribe, plan_count_repeats(plan));
    list_weighty(scribe, scribe->explains ? plan_select_classified(plan) : plan_classify(plan));
    if (source->scope) {
        list_work(scribe, WORK_SCOPE);
        list(scribe, plan_find_scope(plan));
    }
    if (source->mode == MODE_SNAPSHOT && source->on_missing == ON_MISSING_CLOSE && !plan->target_is_empty)
        list_weighty(scribe, plan_find_missing(plan));
}

static void list_timeline(Scribe *scribe, Range batch)
{
    const Plan *plan = &scribe->run->plan;
    list_work(scribe, WORK_HARD);
    list(scribe, plan_find_hard(plan, "find_crowded_keys"));
    if (!plan->target_is_empty)
        list_weighty(scribe, plan_find_hard(plan, "find_unusual_keys"));
    if (plan->memory)
        list_weighty(scribe, plan_find_hard(plan, "find_remembered_keys"));
    if (scribe->explains)
        return;
    const Work works[] = {WORK_KEYS, WORK_EVENTS, WORK_EDITS, WORK_CHANGES};
    for (size_t i = 0; i < G_N_ELEMENTS(works); i++)
        list_work(scribe, works[i]);
    list(scribe, sql_plain(plan->writer, "number_keys"));
    list(scribe, plan_fetch_versions(plan));
    if (plan->memory)
        list(scribe, plan_fetch_memory(plan));
    list(scribe, plan_order_events(plan));
    list(scribe, plan_read_events(plan, batch));
    list(scribe, plan_make_changes(plan));
}

static void list_writing(Scribe *scribe, Range batch)
{
    Run *run = scribe->run;
    const Plan *plan = &run->plan;
    /* The engine cannot plan a write to a table or column that is still to be made. */
    gboolean is_there = run->target->exists && run_has_own_table(run, "undo");
    for (guint i = 0; i < run->layout->fields->len; i++)
        is_there &= !FIELD_AT(run->layout, i)->absent;
    void (*weighty)(Scribe *, Statement *) = is_there ? list_weighty : list;
    list(scribe, plan_journal_before(plan));
    list(scribe, plan_journal_after(plan));
    if (run->job->apply == APPLY_MERGE) {
        weighty(scribe, plan_merge(plan, batch));
    } else if (run->job->apply == APPLY_REBUILD) {
        list_work(scribe, WORK_COPY);
        weighty(scribe, plan_assemble(plan));
        list(scribe, sql_plain(run->writer, "empty_target"));
        list(scribe, plan_refill(plan, batch));
    } else {
        weighty(scribe, plan_touch(plan, run->layout->plain ? TOUCH_REMOVE : TOUCH_CLOSE, batch));
        weighty(scribe, plan_touch(plan, TOUCH_REWRITE, batch));
    }
    if (run->job->apply != APPLY_MERGE)
        weighty(scribe, plan_insert(plan, OPENS_INHERITING, batch));
    if (plan_remembers(plan))
        list(scribe, plan_remember(plan));
    if (run->job->source && run->job->source->after_load == AFTER_LOAD_DELETE)
        weighty(scribe, plan_on_staging(plan, "delete_staged", 0));
}

static void list_run(Scribe *scribe)
{
    Run *run = scribe->run;
    Range batch = {1, run->job->batch_rows};
    /* The plans are those for the source as it is now. */
    if (scribe->explains
        && !(read_source(run, &scribe->error) && (!run->job->source || choose_joins(run, &scribe->error))))
        return;
    /* A first load joins nothing, but it is the later runs that a reader wants to see. */
    run->plan.target_is_empty &= scribe->explains;
    list(scribe, sql_plain(run->writer, "begin"));
    list_reading(scribe);
    list_timeline(scribe, batch);
    list_writing(scribe, batch);
    list(scribe, sql_plain(run->writer, "commit"));
}

gboolean engine_script(const Job *job, Script script, StatementListener listener, gpointer data,
                       GError **error)
{
    g_auto(RunResult) unused = {0};
    g_auto(Run) run = {.job = job, .result = &unused, .dry = TRUE};
    Scribe scribe = {&run, script == SCRIPT_EXPLAIN, listener, data, NULL};
    if (script == SCRIPT_LOOKUP) {
        if (run_open(&run, &scribe.error)
            && (run.target->exists ? run_describe_target : run_describe)(&run, &scribe.error))
            list(&scribe, plan_lookup(&run.plan));
    } else if (script == SCRIPT_SETUP ? run_open(&run, &scribe.error) && run_describe(&run, &scribe.error)
                                      : run_begin_dry(&run, &scribe.error)) {
        list_all(&scribe, shared_table_setup(&run));
        list_all(&scribe, job_table_setup(&run, &scribe.error));
        for (guint i = 0; !scribe.explains && i < run.layout->fields->len; i++)
            FIELD_AT(run.layout, i)->absent = FALSE;
        if (script != SCRIPT_SETUP && !scribe.error)
            list_run(&scribe);
    }
    if (scribe.error)
        g_propagate_error(error, scribe.error);
    return !scribe.error;
}
