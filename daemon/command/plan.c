#include "command/plan.h"

#include "command/open.h"
#include "command/recorded.h"
#include "command/settle.h"
#include "facts/members.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "load/guards.h"
#include "session/interrupt.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/values.h"
#include "store/work.h"

Statement *list_changes(const Findings *found, Range range)
{
    const Layout *layout = found->changes.dim->layout;
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer), joins = sql_list(writer);
    if (!found->past.target_is_empty)
        sql_add(joins, sql_word(writer, "join_closed_version"));
    if (found->changes.table == WORK_CHANGES)
        sql_add(joins, sql_word(writer, "join_compared_event"));
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const Column *column = field->column;
        const char *old =
            found->past.target_is_empty ? null_like(writer, column) : target_column(layout, "d", column);
        if (found->changes.table == WORK_CHANGES)
            old = sql_piece(writer, "choose", sql_piece(writer, "is_null", "e.n"), old,
                            work_column(writer, "e", column));
        const char *new = sql_piece(writer, "unless_delete", work_column(writer, "c", column));
        SqlList stays = sql_list(writer);
        sql_add(stays, same_value(writer, column, old, new));
        sql_add(stays,
                field->silence ? sql_piece(writer, "silent_in_change", is_silent_on(layout, "c", field))
                               : NULL);
        sql_add(values, sql_piece(writer, "choose", sql_any(stays), "0", "1"));
        sql_add(values, for_kind(writer, "shown", column, old));
        sql_add(values, for_kind(writer, "shown", column, new));
    }
    return sql_statement(writer, "list_changes", "shown_key", shown_key(layout, "c"), "values",
                         sql_more(values), "joins", sql_join(joins, "\n"), RANGE_BOUNDS(range));
}

typedef struct {
    const Findings *found;
    ObjectListener listener;
    gpointer data;
} Listing;

static Statement *page_of_changes(Range range, gpointer listing)
{
    return list_changes(((Listing *)listing)->found, range);
}

static gboolean list_change(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Listing *listing = data;
    const Layout *layout = listing->found->changes.dim->layout;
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
    json_auto_t *change =
        json_pack("{s:s, s:i, s:s, s:o, s:o}", "job", layout->job->name, "scd_row_type", type, "indicator",
                  letter, "key", key_to_json(layout, row, 1), "changes", changes);
    listing->listener(change, listing->data);
    return TRUE;
}

gboolean preview_run(const Store *store, const RunOptions *options, Findings *found, GError **error)
{
    const Dimension *dim = open_for_load(store, error);
    return dim && work_prepare(dim, error)
        && work_out_run(dim, !dim->layout->target->exists, options, NULL, found, error);
}

static gboolean preview_members(const Findings *found, const RunOptions *options, RunResult *result,
                                GError **error)
{
    Reach reach = reach_of(found, options);
    Restated restated;
    if (!add_unknown_members(found->changes.dim, error) || !preview_facts(&reach, &restated, error))
        return FALSE;
    count_facts(&restated, result);
    return TRUE;
}

static gboolean preview(const Job *job, const RunOptions *options, ObjectListener listener, gpointer data,
                        RunResult *result, GError **error)
{
    g_autoptr(Store) store =
        check_run_options(job, options, error) ? open_to_read(job, &options->observer, error) : NULL;
    Findings found;
    if (!store || !preview_run(store, options, &found, error))
        return FALSE;
    const Staged *staged = &found.staged;
    if (more_dates_follow(staged))
        result->notice = g_strdup_printf(
            "this is the run for the snapshot of %s; %u later ones would follow, each as a run of its own",
            micros_show(staged->date.micros).text, staged->dates->len - staged->next_date);
    run_result_note(result, staged->notice);
    count_changes(&found.changes, result);
    return (!options->lists_rows || !found.changes.tally.all.count
            || session_read_pages(
                store->session, found.changes.tally.all.range,
                &(Pager){page_of_changes, list_change, NULL, &(Listing){&found, listener, data}}, error))
        && check_guards(&found.changes, &found.past, staged, options->force, error)
        && preview_members(&found, options, result, error);
}

void plan_job(const Job *job, const RunOptions *options, ObjectListener listener, gpointer data,
              RunResult *result)
{
    GError *error = NULL;
    *result = new_result(job);
    interrupt_begin(job->timeout);
    if (!preview(job, options, listener, data, result, &error))
        run_result_fail(result, error);
    interrupt_end();
    result->seconds = (double)(g_get_real_time() - result->started) / G_TIME_SPAN_SECOND;
}
