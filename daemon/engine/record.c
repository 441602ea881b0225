/* The records in scdd_runs. */
#include "base/error.h"
#include "engine/run.h"
#include "session/interrupt.h"

Statement *about_run(const Run *run, const char *name, const char *key, const char *value)
{
    Writer *writer = run->writer;
    return sql_statement(writer, name, "number", number_text(run->result->number).text, "started_at",
                         sql_text(writer, micros_iso_utc(run->result->started).text), key, value);
}

gboolean record_start(Run *run, GError **error)
{
    /* Two runs of a job that start together take the same number, and the primary key turns one back. */
    enum { TRIES = 20 };
    RunResult *result = run->result;
    for (int tries = 1; !result->number; tries++) {
        gint64 last, later;
        if (!session_number(run->session, sql_plain(run->writer, "last_run_number"), &last, error))
            return FALSE;
        result->number = last + 1;
        g_autoptr(GError) cause = NULL;
        if (session_do(run->session, about_run(run, "start_run", NULL, NULL), &cause))
            break;
        result->number = 0;
        if (tries == TRIES
            || !session_number(run->session, sql_plain(run->writer, "last_run_number"), &later, NULL)
            || later == last) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean write_outcome(Run *run, const char *step, const char *undo_state, GError **error)
{
    Writer *writer = run->writer;
    RunResult *result = run->result;
    result->seconds = (double)MAX(g_get_real_time() - result->started, 0) / G_TIME_SPAN_SECOND;
    for (RowType type = 0; type < ROW_TYPES; type++)
        writer_define(writer, row_type_name(type), sql_number(writer, result->rows[type]));
    return session_do(
        run->session,
        sql_statement(writer, "finish_run", "number", sql_number(writer, result->number), "status",
                      sql_text(writer, run_status_name(result->status)), "run_step", step, "milliseconds",
                      sql_number(writer, (gint64)(result->seconds * 1000 + 0.5)), "exit_status",
                      sql_number(writer, error_exit_status(result->error)), "read",
                      sql_number(writer, result->read), "rejected", sql_number(writer, result->rejected),
                      "written", sql_number(writer, result->written), "error",
                      sql_text(writer, result->error ? result->error->message : NULL), "undo_state",
                      sql_text(writer, undo_state)),
        error);
}

gboolean record_finish(Run *run, GError **error)
{
    json_t *undo = run->undo_state;
    if (!run->result->written)
        json_object_del(undo, "target");
    if (json_equal(json_object_get(undo, "job"), run->job_state))
        json_object_del(undo, "job");
    g_autofree char *text = json_object_size(undo) ? json_dumps(undo, JSON_COMPACT) : NULL;
    return session_do(run->session, about_run(run, "bury_runs", NULL, NULL), error)
        && write_outcome(run, writer_value(run->writer, "step"), text, error);
}

void record_failure(Run *run)
{
    if (!run->session || !run->result->number)
        return;
    session_rollback(run->session);
    interrupt_shield(TRUE);
    run->session->hurried = TRUE;
    write_outcome(run, sql_word(run->writer, "null"), NULL, NULL);
}

static gboolean take_expired(const Cursor *row, gpointer range, G_GNUC_UNUSED GError **error)
{
    *(Share *)range = (Share){cursor_number(row, 0), {0, cursor_number(row, 1)}};
    return FALSE;
}

gboolean record_expire(Run *run, GError **error)
{
    Writer *writer = run->writer;
    const char *cutoff =
        sql_text(writer, micros_iso_utc(MAX(run->result->started - run->job->retention, 0)).text);
    Share expired = {0};
    if (!session_read(run->session, about_run(run, "find_expired", "cutoff", cutoff), take_expired, &expired,
                      error)
        || (expired.count
            && !session_do(run->session, about_run(run, "expire_runs", "cutoff", cutoff), error)))
        return FALSE;
    gint64 floor = state_number(run->target_state, "undo_floor", 0);
    if (expired.range.last <= floor)
        return TRUE;
    gboolean has_dropped = run->plan.memory && state_number(run->target_state, "last_drop", 0) > floor;
    state_set_number(run->target_state, "undo_floor", expired.range.last);
    const char *last_step = sql_number(writer, expired.range.last);
    return session_do(run->session, sql_statement(writer, "expire_journal", "last_step", last_step), error)
        && (!has_dropped
            || session_do(run->session, sql_statement(writer, "expire_memory", "last_step", last_step),
                          error));
}

typedef struct {
    ResultListener listener;
    gpointer data;
    gint64 count, lowest;
} Reading;

static gboolean take_record(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum {
        JOB,
        NUMBER,
        STATUS,
        STARTED,
        MILLISECONDS,
        EXIT_STATUS,
        READ,
        REJECTED,
        WRITTEN,
        TYPES,
        ERROR = TYPES + ROW_TYPES
    };
    Reading *reading = data;
    Moment started = {0};
    moment_parse(cursor_text(row, STARTED), &started);
    g_auto(RunResult) result = {.job = g_strdup(cursor_text(row, JOB)),
                                .number = cursor_number(row, NUMBER),
                                .status = run_status_from_name(cursor_text(row, STATUS)),
                                .started = started.micros,
                                .seconds = (double)cursor_number(row, MILLISECONDS) / 1000,
                                .read = cursor_number(row, READ),
                                .rejected = cursor_number(row, REJECTED),
                                .written = cursor_number(row, WRITTEN)};
    for (RowType type = 0; type < ROW_TYPES; type++)
        result.rows[type] = cursor_number(row, TYPES + type);
    if (cursor_text(row, ERROR))
        error_set(&result.error, CLAMP(cursor_number(row, EXIT_STATUS), ERROR_FAILED, ERROR_WAITING), "%s",
                  cursor_text(row, ERROR));
    reading->count++;
    reading->lowest = result.number;
    reading->listener(&result, reading->data);
    return TRUE;
}

gboolean record_read(Run *run, const char *job, gint64 before, gint64 most, ResultListener listener,
                     gpointer data, GError **error)
{
    enum { PAGE = 1000 };
    Writer *writer = run->writer;
    Reading reading = {listener, data, PAGE, before};
    for (; most > 0 && reading.count == PAGE && run_has_table(run, "scdd_runs"); most -= PAGE) {
        reading.count = 0;
        Statement *page =
            sql_statement(writer, "read_runs", "job", sql_text(writer, job), "before",
                          number_text(reading.lowest).text, "most", number_text(MIN(most, PAGE)).text);
        if (!session_read(run->session, page, take_record, &reading, error))
            return FALSE;
    }
    return TRUE;
}
