#include "layout/input.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"

const char *input_name(const Input *input)
{
    return input->source->table ? input->source->table : "the query";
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
    input->order = writer_own(writer, g_ptr_array_new(), g_ptr_array_unref);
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

char *raw_column_name(const Input *input, const Column *column)
{
    g_autofree char *name =
        input->part ? g_strdup_printf("%u_%s", input->part, column->name) : g_strdup(column->name);
    return work_column_name(input->part ? 'p' : 'c', name);
}

const char *raw_column(Writer *writer, const char *owner, const Input *input, const Column *column)
{
    g_autofree char *name = raw_column_name(input, column);
    return sql_member(writer, owner, name);
}
