#include "layout/input.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"

const char *input_name(const Input *input)
{
    return input->source->table ? input->source->table : "the query";
}

static char *origin_of(const Source *source)
{
    return names_fold(source->table ? source->table : "query");
}

const char *feed_name(Writer *writer, const Job *job, guint position)
{
    g_autofree char *name = origin_of(job_source_at(job, position));
    guint same = 1;
    for (guint i = 0; i < position; i++) {
        g_autofree char *other = origin_of(job_source_at(job, i));
        same += g_str_equal(name, other);
    }
    return !job->feeds ? NULL
        : same > 1     ? sql_format(writer, "%s %u", name, same)
                       : sql_format(writer, "%s", name);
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
    if (!name || (*column)->unit || kind_is_time((*column)->kind) || kind_is_text((*column)->kind)
        || dialect_can(writer_dialect(writer), "times_are_text"))
        return TRUE;
    error_set(error, ERROR_WRONG, "%s: column %s of %s is %s, not a time", setting, name, input_name(input),
              (*column)->type);
    return error_hint(error, "turn it into one under `compute`");
}

static gboolean bind_time_or_count(const Writer *writer, const Input *input, const char *setting,
                                   const TimeColumn *named, const Column **column, GError **error)
{
    static const GTimeSpan units[] = {0, G_TIME_SPAN_SECOND, G_TIME_SPAN_MILLISECOND, 1};
    if (!named->column || !bind_column(input, setting, named->column, column, error))
        return !named->column;
    Column *found = table_column(input->shape, (*column)->name);
    gboolean is_loose = dialect_can(writer_dialect(writer), "loose_types");
    found->unit = units[named->unit];
    if (found->unit && !is_loose && !kind_is_number(found->kind) && !kind_is_text(found->kind)) {
        error_set(error, ERROR_WRONG, "%s: column %s of %s is %s, not a number", setting, found->name,
                  input_name(input), found->type);
        return error_hint(error, "leave `unit` out");
    }
    if (found->unit || !kind_is_number(found->kind) || (is_loose && found->kind == KIND_DECIMAL))
        return bind_time(writer, input, setting, named->column, column, error);
    error_set(error, ERROR_WRONG, "%s: column %s of %s is %s, not a time", setting, found->name,
              input_name(input), found->type);
    return error_hint(
        error,
        "if it counts from 1970, give its unit: {column: %s, unit: second}, or millisecond or microsecond",
        found->name);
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
    if (!(bind_time_or_count(writer, input, "changed_at", &source->changed_at, &input->time, error)
          && bind_time(writer, input, "starts_at", source->starts_at, &input->time, error)
          && bind_time(writer, input, "ends_at", source->ends_at.column, &input->end, error)
          && bind_time_or_count(writer, input, "snapshot_at", &source->snapshot_at, &input->snapshot_at,
                                error)
          && bind_column(input, "deleted_when", source->deleted_when.column, &input->deleted_when, error)
          && bind_watermark(writer, input, error)))
        return FALSE;
    for (GStrv name = source->sequence ? source->sequence : source->order_by; name && *name; name++) {
        const Column *column = NULL;
        if (!bind_column(input, source->sequence ? "sequence" : "order_by", *name, &column, error))
            return FALSE;
        if ((column != input->time || source->sequence) && !g_ptr_array_find(input->order, column, NULL))
            g_ptr_array_add(input->order, (gpointer)column);
    }
    if (input->watermark && !source->sequence && input->watermark != input->time
        && !g_ptr_array_find(input->order, input->watermark, NULL))
        g_ptr_array_add(input->order, (gpointer)input->watermark);
    for (guint i = 0; i < names_count(source->deleted_when.values); i++)
        if (!literal_for(writer, input->deleted_when, source->deleted_when.values[i]))
            return error_set(error, ERROR_WRONG, "deleted_when: column %s is %s, and cannot hold \"%s\"",
                             input->deleted_when->name, input->deleted_when->type,
                             source->deleted_when.values[i]);
    return TRUE;
}

gboolean keeps_the_books(const Input *input, const Column *column)
{
    return column == input->time || column == input->snapshot_at || column == input->deleted_when
        || column == input->watermark || g_ptr_array_find(input->order, column, NULL);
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
