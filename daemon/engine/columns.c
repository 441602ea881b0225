/* Columns that come and go: which ones earlier runs loaded, and which still wait for their first values. */
#include "base/error.h"
#include "base/names.h"
#include "engine/run.h"

static gboolean lists(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (g_strcmp0(json_string_value(json_array_get(names, i)), name) == 0)
            return TRUE;
    return FALSE;
}

static gboolean is_ignored(const Job *job, const char *name)
{
    for (guint i = 0; i < names_count(job->ignore); i++)
        if (names_alike(job->ignore[i], name))
            return TRUE;
    return FALSE;
}

static gboolean check_vanished_columns(const Run *run, GError **error)
{
    const Layout *layout = run->layout;
    const json_t *loaded = json_object_get(run->target_state, "columns");
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (!lists(loaded, column->name) || layout_field_of(layout, column) || layout_is_own(layout, column)
            || is_ignored(run->job, column->name))
            continue;
        error_set(error, ERROR_WRONG, "earlier runs loaded column %s, which the source now lacks",
                  column->name);
        return error_hint(error,
                          "list it under `inherit` to keep its last value in new versions, or under `ignore` "
                          "to leave it empty there");
    }
    return TRUE;
}

static json_t *loaded_columns(const Layout *layout, gboolean with_absent)
{
    json_t *names = json_array();
    for (guint i = 0; i < layout->fields->len; i++)
        if (field_is_loaded(FIELD_AT(layout, i)) && (with_absent || !FIELD_AT(layout, i)->absent))
            json_array_append_new(names, json_string(FIELD_AT(layout, i)->column->name));
    return names;
}

/* A column is new to the history when it is first loaded, which may be a run after the one that added it. */
static gboolean recall_fills(Run *run, GError **error)
{
    Layout *layout = run->layout;
    const json_t *loaded = json_object_get(run->target_state, "columns");
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Field *field = FIELD_AT(layout, i);
        if (field->role != ROLE_TRACK && field->role != ROLE_FIXED && field->role != ROLE_CARRY)
            continue;
        const char *name = field->column->name;
        gboolean is_new = field->absent
            || (loaded && !lists(loaded, name) && run->job->target.new_columns == NEW_COLUMNS_ADD);
        if (is_new && !run->plan.target_is_empty) {
            Micros newest;
            if (!read_newest_start(run, &newest, error))
                return FALSE;
            if (!json_object_get(run->target_state, "fills"))
                json_object_set_new(run->target_state, "fills", json_object());
            state_set_number(json_object_get(run->target_state, "fills"), name,
                             newest == MICROS_MIN ? 0 : newest);
        }
        const json_t *until = json_object_get(json_object_get(run->target_state, "fills"), name);
        field->fills = until != NULL;
        field->fill_until = json_integer_value(until);
    }
    layout_group_fields(layout);
    json_object_set_new(run->target_state, "columns", loaded_columns(layout, TRUE));
    return TRUE;
}

gboolean note_columns(Run *run, GError **error)
{
    if (!state_load(run, error))
        return FALSE;
    if (json_object_get(run->target_state, "columns"))
        return TRUE;
    json_object_set_new(run->target_state, "columns", loaded_columns(run->layout, FALSE));
    return state_write(run, "targets", run->target->name, run->target_state, error);
}

gboolean recall_columns(Run *run, GError **error)
{
    return check_vanished_columns(run, error) && recall_fills(run, error);
}
