/* A run: connect, lock, describe, prepare; then in one transaction classify, guard, apply and record. */
#include "base/error.h"
#include "engine/run.h"
#include "plan/terms.h"
#include "session/interrupt.h"

void run_next_snapshot(Run *run)
{
    Plan *plan = &run->plan;
    if (!run->snapshots)
        return;
    if (!run->snapshots->len) {
        /* Every date was loaded before. No row has this one, so only those without a date are read. */
        plan->snapshot = run->staged_rows
            ? sql_piece(run->writer, "null_as", writer_value(run->writer, "work_time"))
            : NULL;
        run->skips_snapshots = run->staged_rows > 0;
        return;
    }
    Micros date = g_array_index(run->snapshots, Micros, 0);
    g_array_remove_index(run->snapshots, 0);
    plan->snapshot = time_literal(plan, date);
    plan_set_time(plan, (Moment){.set = TRUE, .zoned = run->layout->in_utc, .micros = date});
    Moment open = run->job->target.valid_to.open;
    /* Its rows are bad, and say nothing about the keys that they lack. */
    run->skips_snapshots = open.set && date >= layout_time(run->layout, open);
    if (!run->skips_snapshots)
        state_set_number(run->job_state, "snapshot_at", date);
}

gboolean run_commit(Run *run, GError **error)
{
    run_stage(run, "committing", 0, 0);
    return state_save(run, error) && record_finish(run, error) && work_clear_all(run, error)
        && session_commit(run->session, error);
}

static gboolean load_once(Run *run, gboolean reads, GError **error)
{
    if (!run_begin(run, error) || !state_recall(run, error) || (reads && !read_source(run, error)))
        return FALSE;
    run_next_snapshot(run);
    return make_change_set(run, error) && check_guards(run, error) && write_changes(run, error)
        && record_expire(run, error) && keep_rejects(run, error)
        && (!run->job->source || (advance_watermark(run, error) && clear_staging(run, error)))
        && run_commit(run, error);
}

static void start_result(const Job *job, RunResult *result)
{
    *result = (RunResult){.job = g_strdup(job->name), .started = g_get_real_time()};
}

/* Each date of snapshot_at is a run of its own, with its own transaction and record. */
static gboolean load(Run *run, gpointer earlier_written, GError **error)
{
    if (!run_describe(run, error) || !prepare_job_tables(run, error))
        return FALSE;
    if (!run->result->notice)
        run->result->notice = missing_index_advice(run);
    for (gboolean first = TRUE;; first = FALSE) {
        if (!load_once(run, first || !session_can(run->session, "temporary_tables"), error))
            return FALSE;
        if (!run->snapshots || !run->snapshots->len)
            return TRUE;
        if (run->options->observer.earlier_run)
            run->options->observer.earlier_run(run->result, run->options->observer.data);
        else
            *(gint64 *)earlier_written += run->result->written;
        run_result_clear(run->result);
        start_result(run->job, run->result);
        if (!record_start(run, error))
            return FALSE;
    }
}

static void note_failure(Run *run, GError *error)
{
    run_result_fail(run->result, error);
    for (RowType type = 0; type < ROW_TYPES; type++)
        run->result->rows[type] = 0;
    run->result->rejected = 0;
    record_failure(run);
}

/* A run that cannot have the lock is recorded too. */
static gboolean start(Run *run, GError **error)
{
    if (!run_open(run, error) || !prepare_shared_tables(run, error))
        return FALSE;
    if (run_lock(run, error))
        return record_start(run, error);
    interrupt_shield(TRUE);
    record_start(run, NULL);
    return FALSE;
}

void run_recorded(const Job *job, const RunOptions *options, RunResult *result,
                  gboolean (*body)(Run *run, gpointer data, GError **error), gpointer data)
{
    enum { ATTEMPTS = 3 };
    start_result(job, result);
    interrupt_begin(job->timeout);
    for (int attempt = 1;; attempt++) {
        g_auto(Run) run = {.job = job, .options = options, .result = result};
        g_autoptr(GError) error = NULL;
        if (start(&run, &error) && body(&run, data, &error))
            break;
        if (attempt == ATTEMPTS || !run.session || !run.session->deadlocked || !interrupt_check(NULL)) {
            note_failure(&run, g_steal_pointer(&error));
            break;
        }
        g_free(result->notice);
        result->notice = g_strdup_printf("started over after this: %s", error->message);
        session_rollback(run.session);
        interrupt_shield(FALSE);
    }
    interrupt_end();
    result->seconds = result->seconds ? result->seconds
                                      : (double)(g_get_real_time() - result->started) / G_TIME_SPAN_SECOND;
}

void engine_run(const Job *job, const RunOptions *options, RunResult *result)
{
    gint64 earlier_written = 0;
    run_recorded(job, options, result, load, &earlier_written);
    result->written += earlier_written;
}
