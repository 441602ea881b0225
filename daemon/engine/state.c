/* What scdd knows between runs: JSON in scdd_targets and scdd_jobs, as docs/architecture.md lists it. */
#include "base/error.h"
#include "base/names.h"
#include "engine/run.h"

static Statement *about_state(const Run *run, const char *statement, const char *table, const char *name,
                              const char *state)
{
    Writer *writer = run->writer;
    return sql_statement(writer, statement, "table",
                         writer_value(writer, sql_format(writer, "%s_table", table)), "column",
                         g_str_equal(table, "targets") ? "target" : "job", "name", sql_text(writer, name),
                         "state", sql_text(writer, state));
}

gboolean state_read(Run *run, const char *table, const char *name, json_t **state, GError **error)
{
    g_autofree char *text = NULL;
    if (run_has_table(run, sql_format(run->writer, "scdd_%s", table))
        && !session_text(run->session, about_state(run, "read_state", table, name, NULL), &text, error))
        return FALSE;
    json_decref(*state);
    *state = text ? json_loads(text, 0, NULL) : NULL;
    return !text || json_is_object(*state)
        || error_set(error, ERROR_FAILED, "the state of %s in scdd_%s is not the JSON that scdd wrote", name,
                     table);
}

gboolean state_write(Run *run, const char *table, const char *name, const json_t *state, GError **error)
{
    if (!state)
        return session_do(run->session, about_state(run, "drop_state", table, name, NULL), error);
    json_auto_t *before = NULL;
    if (!state_read(run, table, name, &before, error))
        return FALSE;
    g_autofree char *text = json_dumps(state, JSON_COMPACT);
    return json_equal(before, state)
        || session_do(run->session, about_state(run, before ? "write_state" : "add_state", table, name, text),
                      error);
}

gint64 state_number(const json_t *state, const char *key, gint64 otherwise)
{
    const json_t *value = json_object_get(state, key);
    return json_is_integer(value) ? json_integer_value(value) : otherwise;
}

void state_set_number(json_t *state, const char *key, gint64 number)
{
    json_object_set_new(state, key, json_integer(number));
}

/* A job's progress holds only for the target that it was made on, until that is emptied. */
static void drop_stale_progress(Run *run)
{
    gint64 generation = state_number(run->target_state, "generation", 0);
    if (g_strcmp0(json_string_value(json_object_get(run->job_state, "target")), run->target->name) == 0
        && state_number(run->job_state, "generation", 0) == generation)
        return;
    json_decref(run->job_state);
    run->job_state =
        json_pack("{s:s, s:I}", "target", run->target->name, "generation", (json_int_t)generation);
}

gboolean state_load(Run *run, GError **error)
{
    if (!state_read(run, "targets", run->target->name, &run->target_state, error)
        || !state_read(run, "jobs", run->job->name, &run->job_state, error))
        return FALSE;
    if (!run->target_state)
        run->target_state = json_object();
    drop_stale_progress(run);
    return TRUE;
}

static char *watermark_origin(const Source *source)
{
    g_autofree char *origin =
        g_strconcat(source->table ? source->table : "", ".", source->watermark.column, NULL);
    return names_fold(origin);
}

const char *state_watermark(const Run *run)
{
    const Source *source = run->job->source;
    if (!source || !source->watermark.column)
        return NULL;
    g_autofree char *origin = watermark_origin(source);
    gboolean same_column =
        g_strcmp0(json_string_value(json_object_get(run->job_state, "watermark_of")), origin) == 0;
    return same_column ? json_string_value(json_object_get(run->job_state, "watermark")) : NULL;
}

void state_set_watermark(Run *run, const char *watermark)
{
    g_autofree char *origin = watermark_origin(run->job->source);
    json_object_set_new(run->job_state, "watermark_of", json_string(origin));
    json_object_set_new(run->job_state, "watermark", watermark ? json_string(watermark) : json_null());
}

static gboolean has_row(Run *run, const char *table, const char *condition, gboolean *found, GError **error)
{
    gint64 one = 0;
    gboolean read = session_number(
        run->session,
        sql_statement(run->writer, "any_row", "table", table, "condition", condition, "most", "1"), &one,
        error);
    *found = one != 0;
    return read;
}

gboolean target_is_empty(Run *run, gboolean *empty, GError **error)
{
    gboolean found = FALSE;
    gboolean read = !run->layout->target->exists
        || has_row(run, writer_value(run->writer, "target"), writer_value(run->writer, "d_has_key"), &found,
                   error);
    *empty = !found;
    return read;
}

static gboolean reset(Run *run, GError **error)
{
    json_t *state = run->target_state;
    state_set_number(state, "generation", state_number(state, "generation", 0) + 1);
    state_set_number(state, "undo_floor", state_number(state, "step", 0));
    json_object_del(state, "taken_over");
    json_object_del(state, "newest_row");
    json_object_del(state, "columns");
    json_object_del(state, "fills");
    drop_stale_progress(run);
    const char *purposes[] = {"undo", "memory"};
    for (size_t i = 0; !run->dry && i < G_N_ELEMENTS(purposes); i++)
        if (run_has_own_table(run, purposes[i])
            && !session_do(
                run->session,
                sql_statement(run->writer, "clear", "table", writer_value(run->writer, purposes[i])), error))
            return FALSE;
    return TRUE;
}

gboolean read_newest_start(Run *run, Micros *newest, GError **error)
{
    Writer *writer = run->writer;
    Moment start = {.micros = MICROS_MIN};
    const char *text =
        sql_piece(writer, "time_text", sql_piece(writer, "highest", writer_value(writer, "d_start")));
    gboolean read = run->plan.target_is_empty || !run->layout->valid_from
        || session_time(run->session, sql_statement(writer, "newest_start", "text", text), &start, error);
    *newest = start.micros;
    return read;
}

/* Flags with other values than the job's would be mixed with its own, and no query would find them all. */
static gboolean check_flag_values(Run *run, GError **error)
{
    Writer *writer = run->writer;
    const FlagColumn *flag = &run->layout->current;
    if (!flag->column || run->plan.target_is_empty)
        return TRUE;
    const char *value = sql_member(writer, "d", flag->column->name), *target = writer_value(writer, "target");
    gboolean any_known = FALSE, any_set = FALSE;
    if (!has_row(run, target,
                 sql_piece(writer, "among", value, sql_format(writer, "%s, %s", flag->yes, flag->no)),
                 &any_known, error)
        || (!any_known && !has_row(run, target, sql_piece(writer, "is_not_null", value), &any_set, error)))
        return FALSE;
    if (!any_set)
        return TRUE;
    error_set(error, ERROR_WRONG, "target.current_flag: no row of %s has %s or %s in column %s",
              run->target->name, flag->yes, flag->no, flag->column->name);
    return error_hint(
        error,
        "give the values that the table uses as `current` and `expired`; `scdd init` reads them from it");
}

static gboolean note_takeover(Run *run, GError **error)
{
    if (json_object_get(run->target_state, "step"))
        return TRUE;
    Micros newest;
    if (!read_newest_start(run, &newest, error)
        || (run->layout->inputs->len && !check_flag_values(run, error)))
        return FALSE;
    if (newest != MICROS_MIN)
        state_set_number(run->target_state, "taken_over", newest);
    return TRUE;
}

static gboolean recall_memory(Run *run, GError **error)
{
    gboolean any = FALSE;
    if (!run_has_own_table(run, "memory"))
        return TRUE;
    if (!has_row(run, writer_value(run->writer, "memory"), sql_word(run->writer, "always"), &any, error))
        return FALSE;
    if (any && !run->memory) {
        g_autofree char *name = own_table_name("memory", run->target);
        run->memory = table_new(run->target->schema, name);
        if (!catalog_describe(run->session, run->memory, error))
            return FALSE;
    }
    run->plan.memory = any ? run->memory : NULL;
    return TRUE;
}

gboolean state_recall(Run *run, GError **error)
{
    Plan *plan = &run->plan;
    json_t *state = run->target_state;
    if (!target_is_empty(run, &plan->target_is_empty, error))
        return FALSE;
    gboolean is_new = run->created_target || !run->layout->target->exists;
    gboolean was_emptied = plan->target_is_empty && json_object_get(state, "step")
        && (is_new || json_is_true(json_object_get(state, "had_rows")));
    run->created_target = FALSE;
    plan->memory = NULL;
    if (!(was_emptied ? reset(run, error) : recall_memory(run, error)) || !note_takeover(run, error))
        return FALSE;
    json_decref(run->undo_state);
    run->undo_state =
        json_pack("{s:o, s:o}", "target", json_deep_copy(state), "job", json_deep_copy(run->job_state));
    if (run->layout->inputs->len && !recall_columns(run, error))
        return FALSE;
    plan->step = state_number(state, "step", 0) + 1;
    plan->taken_over = state_number(state, "taken_over", MICROS_MIN);
    plan->watermark = run->options && run->options->full ? NULL : state_watermark(run);
    plan->watermark = plan->watermark ? sql_format(run->writer, "%s", plan->watermark) : NULL;
    plan_update(plan);
    return TRUE;
}

gboolean state_save(Run *run, GError **error)
{
    gboolean empty = run->plan.target_is_empty && !run->result->written;
    if (run->tally.touch[TOUCH_REMOVE].count && !target_is_empty(run, &empty, error))
        return FALSE;
    state_set_number(run->target_state, "step", run->plan.step);
    json_object_set_new(run->target_state, "had_rows", json_boolean(!empty));
    gboolean progresses =
        run->job->source && (run->job->source->watermark.column || run->job->source->snapshot_at);
    return state_write(run, "targets", run->target->name, run->target_state, error)
        && (!progresses || state_write(run, "jobs", run->job->name, run->job_state, error));
}
