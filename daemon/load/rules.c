#include "load/rules.h"

#include "layout/tables.h"
#include "layout/times.h"
#include "load/columns.h"

#define YEAR (365 * G_TIME_SPAN_DAY)

static gboolean stands_alone(const Layout *layout, const TargetState *state, const Field *field)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->follows == field)
            return TRUE;
    return field->follows || field->silence || fills_until(state, field) != MICROS_MIN;
}

static void group_fields(const Layout *layout, const TargetState *state, GArray *groups, guint *group_of)
{
    g_autoptr(GArray) shared = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = layout->key_count, followed = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        gboolean alone = stands_alone(layout, state, field);
        group_of[i] = groups->len;
        for (guint j = 0; !alone && j < shared->len; j++) {
            const Group *other = &g_array_index(groups, Group, g_array_index(shared, guint, j));
            if (other->role == field->role && other->part == field->part)
                group_of[i] = g_array_index(shared, guint, j);
        }
        if (group_of[i] < groups->len)
            continue;
        g_ptr_array_find(layout->fields, field->follows, &followed);
        Micros until = fills_until(state, field);
        Group group = {field->role,
                       field->follows ? group_of[followed] : 0,
                       field->part,
                       until != MICROS_MIN,
                       until,
                       field->silence && field->column->required ? FAULT_COLUMNS + 2 * i : FAULT_NONE,
                       layout->job->feeds && field->part > 0};
        g_array_append_val(groups, group);
        if (!alone)
            g_array_append_val(shared, group_of[i]);
    }
}

Grouping rules_for(const Layout *layout, const TargetState *state, const Staged *staged, gboolean force)
{
    Writer *writer = layout->writer;
    GArray *groups = writer_own(writer, g_array_new(FALSE, FALSE, sizeof(Group)), g_array_unref);
    guint *group_of = writer_own(writer, g_new0(guint, layout->fields->len), g_free);
    gboolean *required = writer_own(writer, g_new0(gboolean, layout->inputs->len), g_free);
    group_fields(layout, state, groups, group_of);
    for (guint i = 0; i < layout->inputs->len; i++)
        required[i] = INPUT_AT(layout, i)->source->required;
    Rules rules = {.feed = layout->feed,
                   .plain = layout->plain,
                   .tombstones = layout->deleted.column != NULL,
                   .ordered = layout_is_ordered(layout),
                   .partial = layout->partial,
                   .remembers = remembers_rows(layout),
                   .sequenced = layout_is_sequenced(layout),
                   .renumbers = force,
                   .backfills = layout->until != MICROS_MAX,
                   .until = layout->until,
                   .numbered = layout->version_number != NULL,
                   .removes_empty = layout->job->target.empty_versions == EMPTY_VERSIONS_DELETE,
                   .shares_target = layout_shared_column(layout) != NULL,
                   .folds_hours = layout->second_pass != NULL,
                   .far_end = layout->job->target.valid_to.open.set ? MICROS_MAX : layout->run_at + 20 * YEAR,
                   .run_at = layout->run_at,
                   .run_tick = layout->run_tick,
                   .first = first_start(layout),
                   .taken_over = state->taken_over,
                   .late_window = layout->job->late_window,
                   .groups = (const Group *)groups->data,
                   .group_count = groups->len,
                   .required = required,
                   .part_count = layout->inputs->len};
    return (Grouping){rules, group_of, staged->last_fresh};
}
