#include "load/past.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/tables.h"
#include "load/columns.h"
#include "load/takeover.h"

/* Only the count of the steps and the highest surrogate key outlast the rows. */
static gboolean start_anew(const Dimension *dim, State *state, GError **error)
{
    const TargetState *old = &state->target;
    state->target = (TargetState){.step = old->step,
                                  .generation = old->generation + 1,
                                  .undo_floor = old->step,
                                  .last_key = old->last_key,
                                  .writes = old->writes + 1,
                                  .erased_columns = old->erased_columns,
                                  .taken_over = MICROS_MIN,
                                  .newest_row = MICROS_MIN};
    state->progress = no_progress(dim->store, &state->target);
    const char *purposes[] = {"undo", "memory"};
    for (size_t i = 0; !dim->store->read_only && i < G_N_ELEMENTS(purposes); i++)
        if (store_has_own_table(dim->store, purposes[i])
            && !session_do(
                dim->session,
                sql_statement(dim->writer, "clear", "table", writer_value(dim->writer, purposes[i])), error))
            return FALSE;
    return TRUE;
}

static gboolean find_memory(const Dimension *dim, const Table **memory, GError **error)
{
    gboolean any = FALSE;
    if (session_rehearses(dim->session) && remembers_rows(dim->layout))
        *memory = design_table(dim->layout, "memory");
    if (store_has_own_table(dim->store, "memory")
        && !session_has_row(dim->session, writer_value(dim->writer, "memory"),
                            sql_word(dim->writer, "always"), &any, error))
        return FALSE;
    if (!any)
        return TRUE;
    return describe_own_table(dim->store, "memory", (Table **)memory, error);
}

/* Where the lock lasts only for the transaction, an erase may have come since the tables were described. */
static gboolean check_erasures(const Dimension *dim, const TargetState *state, GError **error)
{
    const Table *erased = dim->layout->erased;
    if ((erased ? erased->columns->len : 0) >= state->erased_columns)
        return TRUE;
    dim->session->worth_retrying = TRUE;
    error_set(error, ERROR_FAILED, "keys of %s were erased, but %s is gone or lacks columns",
              dim->store->target->name, writer_value(dim->writer, "erased"));
    return error_hint(error,
                      "bring the table back, or erase those keys again; a run would load their values");
}

gboolean recall_past(const Dimension *dim, gboolean is_new, Past *past, GError **error)
{
    *past = (Past){0};
    TargetState *target = &past->state.target;
    gboolean loads = dim->layout->inputs->len > 0;
    if (!state_read(dim->store, &past->state, error) || !target_is_empty(dim, &past->target_is_empty, error))
        return FALSE;
    if (loads && !check_erasures(dim, target, error))
        return FALSE;
    gboolean was_emptied = past->target_is_empty && target->step && (is_new || target->had_rows);
    target->only_others_wrote = !past->target_is_empty && is_takeover(target);
    if (!(was_emptied ? start_anew(dim, &past->state, error) : find_memory(dim, &past->memory, error))
        || (target->only_others_wrote
            && !(read_newest_start(dim, &target->taken_over, error)
                 && (!loads || check_takeover(dim, error)))))
        return FALSE;
    past->undoes_to = *target;
    target->step++;
    return !loads
        || (check_vanished_columns(dim, target, error)
            && note_new_columns(dim, past->target_is_empty, target, error));
}

const char *memory_column(const Layout *layout, const Past *past, const Column *column, gboolean of_order)
{
    g_autofree char *name = work_column_name(of_order ? 'o' : 'c', column->name);
    /* Only a run follows a rename, and a plan comes before it. */
    const Pair *renamed = of_order || table_column(past->memory, name)
        ? NULL
        : find_pair(layout->job->target.renamed_columns, column->name);
    g_autofree char *former = renamed ? work_column_name('c', renamed->value) : NULL;
    if (former && table_find(past->memory, former, NULL))
        return sql_member(layout->writer, "m", table_find(past->memory, former, NULL)->name);
    return table_column(past->memory, name) ? sql_member(layout->writer, "m", name)
                                            : null_like(layout->writer, column);
}
