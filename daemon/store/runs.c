#include "store/runs.h"

#include "base/error.h"
#include "session/interrupt.h"
#include "store/counts.h"

#include <math.h>

Statement *about_run(Writer *writer, const RunResult *result, const char *name, const char *key,
                     const char *value)
{
    return sql_statement(writer, name, "number", number_text(result->number).text, "started_at",
                         sql_text(writer, micros_iso_utc(result->started).text), key, value);
}

gboolean record_start(const Store *store, RunResult *result, GError **error)
{
    /* Two runs of a job that start together take the same number, and the primary key turns one back. */
    enum { TRIES = 20 };

    for (int tries = 1; !result->number; tries++) {
        gint64 last, later;
        if (!session_number(store->session, sql_plain(store->writer, "last_run_number"), &last, error))
            return FALSE;
        result->number = last + 1;
        g_autoptr(GError) cause = NULL;
        if (session_do(store->session, about_run(store->writer, result, "start_run", NULL, NULL), &cause))
            break;
        result->number = 0;
        if (tries == TRIES
            || !session_number(store->session, sql_plain(store->writer, "last_run_number"), &later, NULL)
            || later == last) {
            g_propagate_error(error, g_steal_pointer(&cause));
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean write_outcome(const Store *store, RunResult *result, const char *step, const char *undo_state,
                              GError **error)
{
    Writer *writer = writer_within(store->writer);

    result->seconds = (double)MAX(g_get_real_time() - result->started, 0) / G_TIME_SPAN_SECOND;
    for (RowType type = 0; type < ROW_TYPES; type++)
        writer_define(writer, row_type_name(type), sql_number(writer, result->rows[type]));
    return session_do(
        store->session,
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

gboolean record_finish(const Store *store, RunResult *result, gint64 step, const UndoState *undo,
                       GError **error)
{
    g_autofree char *text = undo_state_text(undo);
    return session_do(store->session, about_run(store->writer, result, "bury_runs", NULL, NULL), error)
        && counts_write(store, result, error)
        && write_outcome(store, result, step ? number_text(step).text : sql_word(store->writer, "null"), text,
                         error);
}

void record_failure(const Store *store, RunResult *result)
{
    if (!result->number)
        return;
    session_rollback(store->session);
    interrupt_shield(TRUE);
    store->session->hurried = TRUE;
    write_outcome(store, result, sql_word(store->writer, "null"), NULL, NULL);
}

typedef struct {
    gint64 runs, last_step;
} Expired;

static gboolean take_expired(const Cursor *row, gpointer expired, G_GNUC_UNUSED GError **error)
{
    *(Expired *)expired = (Expired){cursor_number(row, 0), cursor_number(row, 1)};
    return FALSE;
}

gboolean record_expire(const Dimension *dim, const RunResult *result, const TargetState *state, gint64 *floor,
                       GError **error)
{
    Session *session = dim->session;
    const char *cutoff =
        sql_text(dim->writer, micros_iso_utc(MAX(result->started - dim->job->retention, 0)).text);
    Expired expired = {0};
    if (!session_read(session, about_run(dim->writer, result, "find_expired", "cutoff", cutoff), take_expired,
                      &expired, error)
        || (session_needs(session, expired.runs > 0)
            && !session_do(session, about_run(dim->writer, result, "expire_runs", "cutoff", cutoff), error)))
        return FALSE;
    if (has_extra_counts(dim->job) && session_needs(session, expired.runs > 0)
        && !session_do(session, sql_plain(dim->writer, "expire_counts"), error))
        return FALSE;
    *floor = MAX(state->undo_floor, expired.last_step);
    gboolean has_dropped = state->last_drop > state->undo_floor && store_has_own_table(dim->store, "memory");
    const char *last_step = sql_number(dim->writer, *floor);
    return !session_needs(session, *floor > state->undo_floor)
        || (session_do(session, sql_statement(dim->writer, "expire_journal", "last_step", last_step), error)
            && (!session_needs(session, has_dropped)
                || session_do(session, sql_statement(dim->writer, "expire_memory", "last_step", last_step),
                              error)));
}

typedef struct {
    ResultListener listener;
    gpointer data;
    gint64 count, lowest;
    GHashTable *extra; /* see counts_read */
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
    const gint64 *extra = g_hash_table_lookup(reading->extra, &result.number);
    for (ExtraCount count = 0; extra && count < EXTRA_COUNTS; count++)
        result.extra[count] = extra[count + 1];
    reading->count++;
    reading->lowest = result.number;
    reading->listener(&result, reading->data);
    return TRUE;
}

gboolean record_read(const Store *store, const char *job, gint64 before, gint64 most, ResultListener listener,
                     gpointer data, GError **error)
{
    enum { PAGE = 1000 };
    Writer *writer = store->writer;
    Reading reading = {listener, data, PAGE, before, NULL};
    for (; most > 0 && reading.count == PAGE && store_has_table(store, "scdd_runs"); most -= PAGE) {
        reading.count = 0;
        g_autoptr(GHashTable) extra = reading.extra =
            counts_read(store, job, reading.lowest, MIN(most, PAGE), error);
        if (!extra)
            return FALSE;
        Statement *page =
            sql_statement(writer, "read_runs", "job", sql_text(writer, job), "before",
                          number_text(reading.lowest).text, "most", number_text(MIN(most, PAGE)).text);
        if (!session_read(store->session, page, take_record, &reading, error))
            return FALSE;
    }
    return TRUE;
}

gboolean read_last_start(const Store *store, const char *statuses, Micros *start, GError **error)
{
    Moment started = {0};
    Statement *last = store_has_table(store, "scdd_runs")
        ? sql_statement(store->writer, "last_settled_run", "statuses", sql_word(store->writer, statuses),
                        "most", "1")
        : NULL;
    gboolean read = !last || session_time(store->session, last, &started, error);
    *start = started.set ? started.micros : 0;
    return read;
}
typedef struct {
    UndoEdit edit;
    json_t *names;
    json_t *edited; /* pairs of a step and its new text */
    gint64 count, lowest;
} Editing;

static gboolean edit_undo_state(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Editing *editing = data;
    json_auto_t *before = json_loads(cursor_text(row, 1), 0, NULL), *after = json_deep_copy(before);
    editing->count++;
    editing->lowest = cursor_number(row, 0);
    editing->edit(after, editing->names);
    g_autofree char *text = after && !json_equal(before, after) ? json_dumps(after, JSON_COMPACT) : NULL;
    if (text)
        json_array_append_new(editing->edited, json_pack("[Is]", (json_int_t)editing->lowest, text));
    return TRUE;
}

gboolean record_edit_undo_states(const Store *store, UndoEdit edit, json_t *names, GError **error)
{
    enum { PAGE = 1000 };
    json_auto_t *edited = json_array();
    for (Editing editing = {edit, names, edited, PAGE, G_MAXINT64}; editing.count == PAGE;
         json_array_clear(edited)) {
        editing.count = 0;
        if (!session_read(store->session,
                          sql_statement(store->writer, "list_undo_states", "before",
                                        number_text(editing.lowest).text, "most", number_text(PAGE).text),
                          edit_undo_state, &editing, error))
            return FALSE;
        for (size_t i = 0; i < json_array_size(edited); i++) {
            const json_t *pair = json_array_get(edited, i);
            if (!session_do(
                    store->session,
                    sql_statement(store->writer, "write_undo_state", "run_step",
                                  number_text(json_integer_value(json_array_get(pair, 0))).text, "undo_state",
                                  sql_text(store->writer, json_string_value(json_array_get(pair, 1)))),
                    error))
                return FALSE;
        }
    }
    return TRUE;
}
