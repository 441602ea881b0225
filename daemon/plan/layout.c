#include "plan/layout.h"

#include "base/error.h"
#include "base/names.h"

void input_free(Input *input)
{
    g_clear_pointer(&input->table, table_free);
    g_clear_pointer(&input->base, table_free);
    g_clear_pointer(&input->shape, table_free);
    g_clear_pointer(&input->order, g_ptr_array_unref);
    g_free(input);
}

const char *input_name(const Input *input)
{
    return input->source->table ? input->source->table : "the query";
}

const Column *find_named_column(const Table *table, const char *table_name, const char *setting,
                                const char *name, GError **error)
{
    gboolean ambiguous = FALSE;
    const Column *column = table_find(table, name, &ambiguous);
    if (column)
        return column;
    if (ambiguous) {
        error_set(error, ERROR_WRONG, "%s: several columns of %s differ from \"%s\" only in letter case",
                  setting, table_name, name);
        error_hint(error, "write the name exactly as the database has it");
        return NULL;
    }
    error_set(error, ERROR_WRONG, "%s: %s has no column \"%s\"", setting, table_name, name);
    if (table_nearest(table, name))
        error_hint(error, "did you mean \"%s\"?", table_nearest(table, name));
    else
        error_hint(error, "correct %s, or add the column", setting);
    return NULL;
}

static gboolean bind_column(const Input *input, const char *setting, const char *name, const Column **column,
                            GError **error)
{
    return !name || (*column = find_named_column(input->shape, input_name(input), setting, name, error));
}

static gboolean bind_time(const Writer *writer, const Input *input, const char *setting, const char *name,
                          const Column **column, GError **error)
{
    if (!bind_column(input, setting, name, column, error))
        return FALSE;
    if (!name || kind_is_time((*column)->kind) || kind_is_text((*column)->kind)
        || dialect_can(writer_dialect(writer), "times_are_text"))
        return TRUE;
    error_set(error, ERROR_WRONG, "%s: column %s of %s is %s, not a time", setting, name, input_name(input),
              (*column)->type);
    return error_hint(error, "turn it into one under `compute`");
}

static gboolean bind_watermark(const Writer *writer, Input *input, GError **error)
{
    const Source *source = input->source;
    if (!source->watermark.column)
        return TRUE;
    if (source->watermark.overlap_span)
        return bind_time(writer, input, "watermark", source->watermark.column, &input->watermark, error);
    if (!bind_column(input, "watermark", source->watermark.column, &input->watermark, error))
        return FALSE;
    if (!source->watermark.overlap_number || kind_is_number(input->watermark->kind)
        || !*input->watermark->type)
        return TRUE;
    error_set(error, ERROR_WRONG, "watermark: the overlap is a number, but column %s is %s",
              input->watermark->name, input->watermark->type);
    return error_hint(error, "for a column of times write a duration, such as 5m");
}

gboolean bind_input(Writer *writer, Input *input, GError **error)
{
    const Source *source = input->source;
    input->order = g_ptr_array_new();
    if (!(bind_time(writer, input, "changed_at", source->changed_at, &input->time, error)
          && bind_time(writer, input, "starts_at", source->starts_at, &input->time, error)
          && bind_time(writer, input, "ends_at", source->ends_at.column, &input->end, error)
          && bind_time(writer, input, "snapshot_at", source->snapshot_at, &input->snapshot_at, error)
          && bind_column(input, "deleted_when", source->deleted_when.column, &input->deleted_when, error)
          && bind_watermark(writer, input, error)))
        return FALSE;
    for (guint i = 0; i < names_count(source->order_by); i++) {
        const Column *column = NULL;
        if (!bind_column(input, "order_by", source->order_by[i], &column, error))
            return FALSE;
        if (column != input->time && !g_ptr_array_find(input->order, column, NULL))
            g_ptr_array_add(input->order, (gpointer)column);
    }
    if (input->watermark && input->watermark != input->time
        && !g_ptr_array_find(input->order, input->watermark, NULL))
        g_ptr_array_add(input->order, (gpointer)input->watermark);
    for (guint i = 0; i < names_count(source->deleted_when.values); i++)
        if (!literal_for(writer, input->deleted_when, source->deleted_when.values[i]))
            return error_set(error, ERROR_WRONG, "deleted_when: column %s is %s, and cannot hold \"%s\"",
                             input->deleted_when->name, input->deleted_when->type,
                             source->deleted_when.values[i]);
    return TRUE;
}

static Feed feed_of(const Job *job)
{
    if (!job->source)
        return FEED_INTERVALS;
    if (job->source->mode == MODE_SNAPSHOT)
        return FEED_SNAPSHOT;
    return job->source->changed_at ? FEED_DATED : FEED_UNDATED;
}

Layout *layout_new(const Job *job, Writer *writer, Table *target, GPtrArray *inputs, GError **error)
{
    g_autoptr(Layout) layout = g_new(Layout, 1);
    *layout = (Layout){.job = job,
                       .writer = writer,
                       .target = target,
                       .inputs = inputs ? inputs : g_ptr_array_new(),
                       .fields = g_ptr_array_new_with_free_func(g_free),
                       .groups = g_array_new(FALSE, FALSE, sizeof(Group)),
                       .feed = feed_of(job),
                       .plain = job->track && !job->track[0]};
    if (layout->inputs->len > G_MAXUINT8) {
        error_set(error, ERROR_WRONG, "`sources` has %u entries, and the limit is %d", layout->inputs->len,
                  G_MAXUINT8);
        return NULL;
    }
    for (guint i = 0; i < layout->inputs->len; i++) {
        INPUT_AT(layout, i)->part = i;
        if (!bind_input(writer, INPUT_AT(layout, i), error))
            return NULL;
    }
    if (!bind_own_columns(layout, error) || !bind_fields(layout, error) || !check_fit(layout, error))
        return NULL;
    layout_group_fields(layout);
    return g_steal_pointer(&layout);
}

void layout_free(Layout *layout)
{
    table_free(layout->target);
    g_ptr_array_unref(layout->inputs);
    g_ptr_array_unref(layout->fields);
    g_array_unref(layout->groups);
    g_free(layout);
}

Field *layout_add_field(Layout *layout, Role role, const Column *column)
{
    Field *field = g_new0(Field, 1);
    field->role = role;
    field->column = column;
    g_ptr_array_add(layout->fields, field);
    layout->key_count += role == ROLE_KEY;
    return field;
}

Field *layout_field_of(const Layout *layout, const Column *column)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->column == column)
            return FIELD_AT(layout, i);
    return NULL;
}

const Field *layout_any_field(const Layout *layout, Role role)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->role == role)
            return FIELD_AT(layout, i);
    return NULL;
}

gboolean layout_is_own(const Layout *layout, const Column *column)
{
    const Column *own[] = {layout->surrogate_key,  layout->valid_from,     layout->valid_to,
                           layout->current.column, layout->deleted.column, layout->version_number,
                           layout->inserted_at,    layout->updated_at};
    for (size_t i = 0; column && i < G_N_ELEMENTS(own); i++)
        if (own[i] == column)
            return TRUE;
    return FALSE;
}

gboolean field_is_loaded(const Field *field)
{
    return field->role <= ROLE_CARRY;
}

const Column *layout_source_of(const Input *input, const Field *field)
{
    if (!field_is_loaded(field) || (field->role != ROLE_KEY && field->part != input->part))
        return NULL;
    return table_find(input->shape, field->column->name, NULL);
}

static gboolean stands_alone(const Layout *layout, const Field *field)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->follows == field)
            return TRUE;
    return field->follows || field->fills;
}

void layout_group_fields(Layout *layout)
{
    g_array_set_size(layout->groups, 0);
    g_autoptr(GPtrArray) shared = g_ptr_array_new();
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Field *field = FIELD_AT(layout, i);
        gboolean alone = stands_alone(layout, field);
        field->group = layout->groups->len;
        for (guint j = 0; !alone && j < shared->len; j++) {
            const Field *other = shared->pdata[j];
            if (other->role == field->role && other->part == field->part)
                field->group = other->group;
        }
        if (field->group < layout->groups->len)
            continue;
        Group group = {field->role, field->follows ? field->follows->group : 0, field->part, field->fills,
                       field->fill_until};
        g_array_append_val(layout->groups, group);
        if (!alone)
            g_ptr_array_add(shared, field);
    }
}

Micros layout_time(const Layout *layout, Moment moment)
{
    return (layout->in_utc ? moment_in_utc : moment_on_wall)(moment, layout->job->timezone);
}
