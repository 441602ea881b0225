#include "command/undo.h"

#include "base/error.h"
#include "command/open.h"
#include "command/recorded.h"
#include "command/settle.h"
#include "facts/restate.h"
#include "load/surrogates.h"
#include "session/interrupt.h"
#include "source/dates.h"
#include "store/commit.h"
#include "store/lock.h"
#include "store/runs.h"
#include "store/work.h"

typedef struct {
    const Store *store;
    const char *job;
    gint64 number, step;
    UndoState state;
    GHashTable *progress; /* for each job that has run since, its Progress before that */
    json_t *backfilled;   /* for each of those jobs, its backfilled dates as keys */
    gboolean deleted_staging;
} Undoable;

static gboolean take_run(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Undoable *run = data;
    Writer *writer = run->store->session->writer;
    run->job = sql_format(writer, "%s", cursor_text(row, 0));
    run->number = cursor_number(row, 1);
    run->step = cursor_number(row, 2);
    run->state = undo_state_parse(writer, cursor_text(row, 3));
    return FALSE;
}

/* They come newest first, so the progress that stays is the oldest. */
static gboolean take_later_run(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Undoable *run = data;
    UndoState state = undo_state_parse(run->store->session->writer, cursor_text(row, 1));
    run->deleted_staging |= state.deleted_staging;
    if (state.backfilled && !json_object_get(run->backfilled, cursor_text(row, 0)))
        json_object_set_new(run->backfilled, cursor_text(row, 0), json_object());
    if (state.backfilled)
        json_object_set_new(json_object_get(run->backfilled, cursor_text(row, 0)),
                            number_text(json_integer_value(state.backfilled)).text, json_true());
    if (state.job)
        g_hash_table_insert(run->progress, g_strdup(cursor_text(row, 0)), (gpointer)state.job);
    return TRUE;
}

static gboolean nothing_to_undo(const Store *store, GError **error)
{
    error_set(error, ERROR_REFUSED,
              "there is nothing to undo: no run within the job's retention has changed %s",
              store->job->target.table);
    return error_hint(error, "`scdd log %s` lists the runs", store->job->name);
}

static gboolean find_run(const Dimension *dim, const TargetState *state, gboolean force, Undoable *run,
                         GError **error)
{
    gboolean empty;
    if (!target_is_empty(dim, &empty, error)
        || !session_read(dim->session,
                         sql_statement(dim->writer, "find_undoable_run", "last_step",
                                       number_text(state->undo_floor).text, "most", "1"),
                         take_run, run, error))
        return FALSE;
    if ((empty && state->had_rows) || !run->state.columns)
        return nothing_to_undo(dim->store, error);
    if (!session_read(dim->session,
                      sql_statement(dim->writer, "list_runs_since", "step", number_text(run->step).text),
                      take_later_run, run, error))
        return FALSE;
    if (!run->deleted_staging || force)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "run %" G_GINT64_FORMAT
              " or a later one deleted its rows from staging (after_load: delete), so undoing it loses them",
              run->number);
    return error_hint(error, "if you can stage them again, or do not want them, use --force");
}

static gboolean restore_state(const Dimension *dim, const Undoable *run, TargetState state, GError **error)
{
    const TargetState *before = run->state.target;
    gboolean empty;
    if (!target_is_empty(dim, &empty, error))
        return FALSE;
    state.had_rows = !empty;
    state.writes++;
    state.columns = before && before->columns ? before->columns : state.columns;
    state.only_others_wrote = before && before->only_others_wrote;
    state.fills = before ? before->fills : NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, run->progress);
    for (gpointer job, progress; g_hash_table_iter_next(&each, &job, &progress);) {
        Progress now;
        if (!state_read_progress(dim->store, job, &now, error))
            return FALSE;
        now = with_dates_of(dim->writer, *(const Progress *)progress, &now,
                            json_object_get(run->backfilled, job));
        now.target = dim->store->home->name; /* which may have been renamed since */
        if (!state_write_progress(dim->store, job, &now, error))
            return FALSE;
    }
    return state_write_target(dim->store, &state, error)
        && (!store_has_own_table(dim->store, "memory")
            || session_do(dim->session, sql_plain(dim->writer, "undo_memory"), error))
        && (!store_has_own_table(dim->store, "marks")
            || session_do(dim->session, sql_plain(dim->writer, "undo_marks"), error))
        && session_do(dim->session, sql_plain(dim->writer, "undo_records"), error);
}

static void copy_result(const RunResult *result, gpointer copy)
{
    *(RunResult *)copy = *result;
    ((RunResult *)copy)->job = g_strdup(result->job);
}

static gboolean take_back(Store *store, gboolean force, RunResult *undone, GError **error)
{
    if (!lock_target(store, error) || !settle_state(store, error))
        return FALSE;
    if (!store->target->exists || !store_has_own_table(store, "undo"))
        return nothing_to_undo(store, error);
    g_autoptr(GHashTable) progress = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Undoable run = {.store = store,
                    .progress = progress,
                    .backfilled = state_keep(store->session->writer, json_object())};
    State state;
    const Dimension *dim = open_target(store, error);
    if (!(dim && work_prepare(dim, error) && begin_transaction(dim, error) && state_read(store, &state, error)
          && find_run(dim, &state.target, force, &run, error)))
        return FALSE;
    dim = dimension_with(dim, "step", number_text(run.step).text);
    return raise_last_key(dim, &state.target.last_key, error)
        && restore_with_facts(dim, &run.state, run.number, error)
        && restore_state(dim, &run, state.target, error) && pause_write(store, store->job->name, TRUE, error)
        && pause_write(store, run.job, TRUE, error)
        && record_read(store, run.job, run.number + 1, 1, copy_result, undone, error)
        && commit_recorded(store, run.job, run.number, RUN_UNDONE, error);
}

/* An undo is no run, but one that the database failed is on record like one. */
static void record_attempt(const Store *store, RunResult *attempt, const GError *cause)
{
    session_rollback(store->session);
    store->session->hurried = TRUE;
    run_result_fail(attempt, g_error_new(cause->domain, cause->code, "undo: %s", cause->message));
    if (store_has_table(store, "scdd_runs") && record_start(store, attempt, NULL))
        record_failure(store, attempt);
}

gboolean undo_job(const Job *job, gboolean force, RunResult *undone, GError **error)
{
    interrupt_begin(SPAN_UNLIMITED);
    g_autoptr(Store) store = store_open(job, TO_WRITE, NULL, error);
    g_auto(RunResult) attempt = new_result(job);
    gboolean done = store && take_back(store, force, undone, error);
    if (store && !done && (*error)->code == ERROR_FAILED)
        record_attempt(store, &attempt, *error);
    interrupt_end();
    return done;
}
