#include "layout/layout.h"

Layout *layout_with(const Layout *layout, const char *name, const char *value)
{
    Layout *copy = writer_copy(layout->writer, layout);
    copy->writer = writer_within(layout->writer);
    writer_define(copy->writer, name, value);
    return copy;
}

Field *layout_add_field(Layout *layout, Role role, const Column *column)
{
    Field *field = writer_copy(layout->writer, (&(Field){.role = role, .column = column}));
    field->inputs = writer_own(layout->writer, g_ptr_array_new(), g_ptr_array_unref);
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
                           layout->inserted_at,    layout->updated_at,     layout->inferred.column};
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
    if (!field_is_loaded(field) || (field->role != ROLE_KEY && !g_ptr_array_find(field->inputs, input, NULL)))
        return NULL;
    return table_find(input->shape, field->column->name, NULL);
}

Micros layout_time(const Layout *layout, Moment moment)
{
    return (layout->in_utc ? moment_in_utc : moment_on_steady_wall)(moment, layout->job->timezone);
}

gboolean layout_is_ordered(const Layout *layout)
{
    return layout->partial || layout->order_count > (layout->second_pass != NULL);
}

const Pair *layout_shared_column(const Layout *layout)
{
    const GPtrArray *shared = layout->job->shared_columns;
    for (guint i = 0; shared && i < shared->len; i++)
        if (layout_field_of(layout, table_find(layout->target, ((Pair *)shared->pdata[i])->name, NULL)))
            return shared->pdata[i];
    return NULL;
}

gboolean takes_shortcuts(const Layout *layout)
{
    return !dialect_forbids_shortcuts(writer_dialect(layout->writer));
}

gboolean layout_is_sequenced(const Layout *layout)
{
    return layout->inputs->len && INPUT_AT(layout, 0)->source->sequence;
}

gboolean layout_has_deletes(const Layout *layout)
{
    for (guint i = 0; i < layout->inputs->len; i++)
        if (INPUT_AT(layout, i)->deleted_when)
            return TRUE;
    return FALSE;
}
