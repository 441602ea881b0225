/* Takes back the newest run that changed the target, from its journal. */
#include "base/error.h"
#include "engine/inspect.h"
#include "engine/run.h"
#include "session/interrupt.h"

typedef struct {
    char *job;
    gint64 number;
    gint64 step;
    json_t *state;      /* its undo_state */
    json_t *job_states; /* for each job that has run since, its state before that */
    gboolean deleted_staging;
    GPtrArray *columns; /* of the target: those in the journal */
} Undo;

static void undo_clear(Undo *undo)
{
    g_free(undo->job);
    json_decref(undo->state);
    json_decref(undo->job_states);
    g_clear_pointer(&undo->columns, g_ptr_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Undo, undo_clear)

static gboolean take_run(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Undo *undo = data;
    undo->job = g_strdup(cursor_text(row, 0));
    undo->number = cursor_number(row, 1);
    undo->step = cursor_number(row, 2);
    undo->state = cursor_text(row, 3) ? json_loads(cursor_text(row, 3), 0, NULL) : NULL;
    return FALSE;
}

/* They come newest first, so the state that stays is the oldest. */
static gboolean take_later_run(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Undo *undo = data;
    json_auto_t *state = json_loads(cursor_text(row, 1), 0, NULL);
    undo->deleted_staging |= json_is_true(json_object_get(state, "deleted_staging"));
    if (json_object_get(state, "job"))
        json_object_set(undo->job_states, cursor_text(row, 0), json_object_get(state, "job"));
    return TRUE;
}

static gboolean nothing_to_undo(const Run *run, GError **error)
{
    error_set(error, ERROR_REFUSED,
              "there is nothing to undo: no run within the job's retention has changed %s",
              run->job->target.table);
    return error_hint(error, "`scdd log %s` lists the runs", run->job->name);
}

static gboolean find_run(Run *run, Undo *undo, gboolean force, GError **error)
{
    Writer *writer = run->writer;
    const char *floor = sql_number(writer, state_number(run->target_state, "undo_floor", 0));
    if (!session_read(run->session,
                      sql_statement(writer, "find_undoable_run", "last_step", floor, "most", "1"), take_run,
                      undo, error))
        return FALSE;
    if (!json_object_get(undo->state, "columns"))
        return nothing_to_undo(run, error);
    run->plan.step = undo->step;
    plan_update(&run->plan);
    undo->job_states = json_object();
    if (!session_read(run->session, sql_plain(writer, "list_runs_since"), take_later_run, undo, error))
        return FALSE;
    if (!undo->deleted_staging || force)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "run %" G_GINT64_FORMAT
              " or a later one deleted its rows from staging (after_load: delete), so undoing it loses them",
              undo->number);
    return error_hint(error, "if you can stage them again, or do not want them, use --force");
}

/* The columns that count are those that the run wrote, whatever the job has become since. */
static void find_journalled_columns(Run *run, Undo *undo)
{
    Layout *layout = run->layout;
    undo->columns = g_ptr_array_new();
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Column *column = table_column_at(layout->target, i);
        const char *role =
            json_string_value(json_object_get(json_object_get(undo->state, "columns"), column->name));
        if (role)
            g_ptr_array_add(undo->columns, column);
        if (role && !g_str_equal(role, "other") && !layout_field_of(layout, column)
            && !layout_is_own(layout, column))
            layout_add_field(layout, g_str_equal(role, "inherited") ? ROLE_INHERIT : ROLE_CARRY, column);
    }
}

static gboolean check_untouched(Run *run, const Undo *undo, const char *statement, GError **error)
{
    g_autofree char *keys = NULL;
    if (!name_keys(run, plan_undo(&run->plan, statement, undo->columns), &keys, error))
        return FALSE;
    if (!*keys)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "rows that run %" G_GINT64_FORMAT " wrote to %s have since been changed by another: %s",
              undo->number, run->target->name, keys);
    return error_hint(error, "put those rows back as the run left them, and try again");
}

static gboolean restore_target(Run *run, const Undo *undo, GError **error)
{
    Session *session = run->session;
    const Plan *plan = &run->plan;
    gboolean was_repair = json_is_true(json_object_get(undo->state, "repair"));
    return session_do(session, sql_plain(run->writer, "analyze_journal"), error)
        && check_untouched(run, undo, "find_changed_versions", error)
        && (run->layout->surrogate != SURROGATE_COUNTED || note_highest_key(run, error))
        && session_do(session, plan_undo(plan, "undo_inserts", undo->columns), error)
        && session_do(session, plan_undo(plan, "undo_rewrites", undo->columns), error)
        && (was_repair || check_untouched(run, undo, "find_returned_keys", error))
        && (!run->layout->plain
            || session_do(session, plan_undo(plan, "undo_removals", undo->columns), error));
}

static gboolean restore_state(Run *run, const Undo *undo, GError **error)
{
    const char *restored[] = {"columns", "fills"};
    for (size_t i = 0; i < G_N_ELEMENTS(restored); i++) {
        json_t *before = json_object_get(json_object_get(undo->state, "target"), restored[i]);
        if (before)
            json_object_set(run->target_state, restored[i], before);
        else if (i > 0)
            json_object_del(run->target_state, restored[i]);
    }
    gboolean empty;
    if (!target_is_empty(run, &empty, error))
        return FALSE;
    json_object_set_new(run->target_state, "had_rows", json_boolean(!empty));
    const char *job;
    json_t *state;
    json_object_foreach(undo->job_states, job, state)
    {
        if (!state_write(run, "jobs", job, state, error))
            return FALSE;
    }
    return state_write(run, "targets", run->target->name, run->target_state, error)
        && (!run_has_own_table(run, "memory")
            || session_do(run->session, sql_plain(run->writer, "undo_memory"), error))
        && session_do(run->session, sql_plain(run->writer, "undo_records"), error);
}

static void copy_result(const RunResult *result, gpointer copy)
{
    *(RunResult *)copy = *result;
    ((RunResult *)copy)->job = g_strdup(result->job);
}

static gboolean check_not_emptied(Run *run, GError **error)
{
    gboolean empty;
    return target_is_empty(run, &empty, error)
        && (!empty || !json_is_true(json_object_get(run->target_state, "had_rows"))
            || nothing_to_undo(run, error));
}

static gboolean take_back(Run *run, gboolean force, RunResult *undone, GError **error)
{
    g_auto(Undo) undo = {0};
    if (!run_open(run, error) || !run_lock(run, error))
        return FALSE;
    if (!run->target->exists || !run_has_own_table(run, "undo"))
        return nothing_to_undo(run, error);
    if (!(run_describe_target(run, error) && work_prepare(run, error) && run_begin(run, error)
          && check_not_emptied(run, error) && find_run(run, &undo, force, error)))
        return FALSE;
    find_journalled_columns(run, &undo);
    return restore_target(run, &undo, error) && restore_state(run, &undo, error)
        && set_paused(run, TRUE, error)
        && record_read(run, undo.job, undo.number + 1, 1, copy_result, undone, error)
        && session_commit(run->session, error);
}

gboolean engine_undo(const Job *job, gboolean force, RunResult *undone, GError **error)
{
    g_auto(Run) run = {.job = job};
    interrupt_begin(SPAN_UNLIMITED);
    gboolean done = take_back(&run, force, undone, error);
    interrupt_end();
    return done;
}
