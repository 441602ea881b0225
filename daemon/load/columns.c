#include "load/columns.h"

#include "base/error.h"
#include "base/names.h"
#include "load/takeover.h"
#include "source/convert.h"

static gboolean lists(const json_t *names, const char *name)
{
    for (size_t i = 0; i < json_array_size(names); i++)
        if (g_strcmp0(json_string_value(json_array_get(names, i)), name) == 0)
            return TRUE;
    return FALSE;
}

gboolean check_vanished_columns(const Dimension *dim, const TargetState *state, GError **error)
{
    const Layout *layout = dim->layout;
    const json_t *loaded = state->columns;
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (!lists(loaded, column->name) || layout_field_of(layout, column) || layout_is_own(layout, column)
            || names_include(dim->job->ignore, column->name))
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
    json_t *names = state_keep(layout->writer, json_array());
    for (guint i = 0; i < layout->fields->len; i++)
        if (field_is_loaded(FIELD_AT(layout, i)) && (with_absent || !FIELD_AT(layout, i)->absent))
            json_array_append_new(names, json_string(FIELD_AT(layout, i)->column->name));
    return names;
}

gboolean check_before_altering(const Dimension *dim, GError **error)
{
    State state;
    gboolean adds = FALSE, empty;
    for (guint i = 0; dim->layout->target->exists && i < dim->layout->fields->len; i++)
        adds |= FIELD_AT(dim->layout, i)->absent;
    if (!adds)
        return TRUE;
    if (!(state_read(dim->store, &state, error) && target_is_empty(dim, &empty, error)
          && (empty
              || (check_vanished_columns(dim, &state.target, error)
                  && (!is_takeover(&state.target) || check_takeover(dim, error))))
          && (!session_can(dim->session, "temporary_tables") || check_conversions(dim, error))))
        return FALSE;
    state.target.columns = state.target.columns ? state.target.columns : loaded_columns(dim->layout, FALSE);
    return state_write_target(dim->store, &state.target, error);
}

static gboolean may_fill(const Field *field)
{
    return field->role == ROLE_TRACK || field->role == ROLE_FIXED || field->role == ROLE_CARRY;
}

gboolean note_new_columns(const Dimension *dim, gboolean target_is_empty, TargetState *state, GError **error)
{
    const Layout *layout = dim->layout;
    for (guint i = layout->key_count; !target_is_empty && i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        gboolean is_new = field->absent
            || (state->columns && !lists(state->columns, field->column->name)
                && dim->job->target.new_columns == NEW_COLUMNS_ADD);
        Micros newest;
        if (!is_new || !may_fill(field))
            continue;
        if (!read_newest_start(dim, &newest, error))
            return FALSE;
        state->fills = state_keep(dim->writer, state->fills ? json_copy(state->fills) : json_object());
        json_object_set_new(state->fills, field->column->name,
                            json_integer(newest == MICROS_MIN ? 0 : newest));
    }
    state->columns = loaded_columns(layout, TRUE);
    return TRUE;
}

Micros fills_until(const TargetState *state, const Field *field)
{
    const json_t *until = may_fill(field) ? json_object_get(state->fills, field->column->name) : NULL;
    return until ? json_integer_value(until) : MICROS_MIN;
}
