/* `check` and `plan`: a run up to the point where it would write. */
#include "base/error.h"
#include "engine/inspect.h"
#include "engine/run.h"
#include "session/interrupt.h"

gboolean run_begin_dry(Run *run, GError **error)
{
    return run_open(run, error) && run_describe(run, error) && work_prepare(run, error)
        && run_begin(run, error) && state_recall(run, error);
}

/* The database itself says whether it can convert the source's types to the target's. */
static gboolean check_conversions(Run *run, GError **error)
{
    const Plan *plan = &run->plan;
    gboolean intervals = !run->job->source;
    if (!intervals && !plan->copies_converted)
        return TRUE;
    if ((plan->copies_raw && !work_begin(run, WORK_RAW, error))
        || !work_begin(run, intervals ? WORK_ROWS : WORK_STAGED, error))
        return FALSE;
    run->plan.reads_nothing = TRUE;
    for (guint i = 0; i < run->layout->inputs->len; i++)
        if (!session_do(run->session, plan_copy_converted(plan, INPUT_AT(run->layout, i)), error))
            return session_blame_job(run->session, "the source's types do not fit the target's", error);
    return TRUE;
}

static gboolean check_ready_when(Run *run, GError **error)
{
    g_autoptr(GError) answer = NULL;
    if (check_ready(run, &answer) || answer->code == ERROR_WAITING)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&answer));
    return FALSE;
}

static void warn_if_untested(const Dialect *dialect, GPtrArray *warnings)
{
    if (warnings && !dialect_can(dialect, "tested"))
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "the %s dialect was written from its documentation, and has not been run against a server\n"
                "hint: `./run scenarios --odbc STRING` in scdd's sources tries it on an empty database of "
                "yours",
                dialect_name(dialect)));
}

gboolean engine_check_dialects(const Job *job, GPtrArray *warnings, GError **error)
{
    const Connection *connections[] = {job->connection, job->source ? job->source->connection : NULL};
    for (size_t i = 0; i < G_N_ELEMENTS(connections) && connections[i]; i++) {
        g_autoptr(Dialect) dialect = dialect_load(connections[i]->dialect ? connections[i]->dialect : "ansi",
                                                  connections[i]->dialect_dir, error);
        if (!dialect) {
            g_prefix_error(error, "connection %s: ", connections[i]->name);
            return FALSE;
        }
        warn_if_untested(dialect, warnings);
    }
    return TRUE;
}

gboolean engine_check(const Job *job, GPtrArray *warnings, GError **error)
{
    g_auto(Run) run = {.job = job, .dry = TRUE};
    if (!run_begin_dry(&run, error) || !check_conversions(&run, error) || !check_ready_when(&run, error))
        return FALSE;
    warn_if_untested(run.session->dialect, warnings);
    if (run.caveat)
        g_ptr_array_add(
            warnings,
            g_strdup_printf(
                "%s is stored in %s, so a server that fails during the commit can leave a run partly written",
                run.target->name, run.caveat));
    g_ptr_array_extend_and_steal(warnings, layout_warnings(run.layout));
    char *advice = missing_index_advice(&run);
    if (advice)
        g_ptr_array_add(warnings, advice);
    return TRUE;
}

typedef struct {
    Run *run;
    ObjectListener listener;
    gpointer data;
} Listing;

static Statement *page_of_changes(Range range, gpointer listing)
{
    return plan_list_changes(&((Listing *)listing)->run->plan, range);
}

static gboolean list_change(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = data;
    const Layout *layout = listing->run->layout;
    json_t *changes = json_object();
    for (guint i = layout->key_count, at = 1 + layout->key_count; i < layout->fields->len; i++, at += 3) {
        const Field *field = FIELD_AT(layout, i);
        if (field->role <= ROLE_OVERWRITE_CURRENT && cursor_number(row, at))
            json_object_set_new(changes, field->column->name,
                                json_pack("[oo]", value_to_json(field->column, cursor_text(row, at + 1)),
                                          value_to_json(field->column, cursor_text(row, at + 2))));
    }
    RowType type = CLAMP(cursor_number(row, 0), 0, ROW_LATE);
    const char letter[] = {row_type_letter(type), '\0'};
    json_auto_t *change = json_pack("{s:i, s:s, s:o, s:o}", "scd_row_type", type, "indicator", letter, "key",
                                    key_to_json(layout, row, 1), "changes", changes);
    listing->listener(change, listing->data);
    return TRUE;
}

static gboolean preview(Run *run, ObjectListener listener, gpointer data, GError **error)
{
    if (!run_begin_dry(run, error) || !read_source(run, error))
        return FALSE;
    run_next_snapshot(run);
    if (run->snapshots && run->snapshots->len)
        run->result->notice = g_strdup_printf(
            "this is the run for the snapshot of %s; %u later ones would follow, each as a run of its own",
            micros_show(run->plan.run_at).text, run->snapshots->len);
    if (!make_change_set(run, error))
        return FALSE;
    run->result->written = changes_to_write(&run->tally);
    return (!listener || !run->tally.all.count
            || session_read_pages(
                run->session, run->tally.all.range,
                &(Pager){page_of_changes, list_change, NULL, &(Listing){run, listener, data}}, error))
        && check_guards(run, error);
}

void engine_plan(const Job *job, const RunOptions *options, ObjectListener listener, gpointer data,
                 RunResult *result)
{
    *result = (RunResult){.job = g_strdup(job->name), .started = g_get_real_time()};
    g_auto(Run) run = {.job = job, .options = options, .result = result, .dry = TRUE};
    GError *error = NULL;
    interrupt_begin(job->timeout);
    if (!preview(&run, listener, data, &error))
        run_result_fail(result, error);
    interrupt_end();
    result->seconds = (double)(g_get_real_time() - result->started) / G_TIME_SPAN_SECOND;
}

gboolean engine_log(const Job *job, gint64 most, ResultListener listener, gpointer data, GError **error)
{
    g_auto(Run) run = {.job = job, .dry = TRUE};
    return run_open(&run, error) && record_read(&run, job->name, G_MAXINT64, most, listener, data, error);
}
