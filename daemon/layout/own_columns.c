#include "layout/own_columns.h"

#include "base/error.h"
#include "layout/columns.h"

#include <string.h>

static const char *type_of_flag(Writer *writer, const Flag *flag)
{
    const char *yes = flag->yes ? flag->yes : "true", *no = flag->no ? flag->no : "false";
    if (truth_of(yes, TRUE) >= 0 && truth_of(no, TRUE) >= 0)
        return sql_word(writer, "boolean_type");
    if ((!flag->yes || is_number(yes)) && (!flag->no || is_number(no)))
        return sql_word(writer, "integer_type");
    return sql_piece(writer, "varchar_type", sql_number(writer, (gint64)MAX(strlen(yes), strlen(no))));
}

typedef struct {
    const char *setting;
    const char *named;
    const char *usual;
    gboolean needed; /* an existing table must have the usual one */
    const char *type;
    const Column **column;
} OwnColumn;

static gboolean bind_own(Layout *layout, const OwnColumn *own, gboolean designs_usual, GError **error)
{
    Table *target = layout->target;
    const char *name = own->named ? own->named : own->usual;
    const Column *column = name ? table_find(target, name, NULL) : NULL;
    if (!target->exists && !column && (own->named || (name && designs_usual))) {
        Column *designed = table_add_column(target, name, own->type);
        dialect_read_type(writer_dialect(layout->writer), designed);
        column = designed;
    }
    if (!column && (own->named || own->needed))
        return find_named_column(target, target->name, own->setting, name, error) != NULL;
    if (layout_is_own(layout, column)) {
        error_set(error, ERROR_WRONG, "column %s has two roles, one of them %s", name, own->setting);
        return error_hint(error, "give each its own column");
    }
    *own->column = column;
    return TRUE;
}

static gboolean bind_flag(Layout *layout, const char *setting, const Flag *flag, FlagColumn *bound,
                          GError **error)
{
    const Column *column = bound->column;
    if (!column)
        return TRUE;
    const char *yes = flag->yes ? flag->yes : "true", *no = flag->no ? flag->no : "false";
    bound->yes = literal_for(layout->writer, column, yes);
    bound->no = literal_for(layout->writer, column, no);
    gboolean fits = !column->length || MAX(g_utf8_strlen(yes, -1), g_utf8_strlen(no, -1)) <= column->length;
    if (bound->yes && bound->no && fits && !g_str_equal(bound->yes, bound->no))
        return TRUE;
    error_set(error, ERROR_WRONG, "%s: column %s is %s, and cannot tell \"%s\" from \"%s\"", setting,
              column->name, column->type, yes, no);
    return error_hint(error, "give both of the flag's values under %s", setting);
}

static gboolean choose_surrogate(Layout *layout, GError **error)
{
    const Column *column = layout->surrogate_key;
    if (!column)
        return TRUE;
    if (layout->sequence)
        layout->surrogate = SURROGATE_SEQUENCE;
    else if (column->fills_itself || !layout->target->exists)
        layout->surrogate = SURROGATE_AUTOMATIC;
    else if (kind_is_number(column->kind))
        layout->surrogate = SURROGATE_COUNTED;
    else if (column->kind == KIND_UUID
             || (kind_is_text(column->kind) && (!column->length || column->length >= 32)))
        layout->surrogate = SURROGATE_UUID;
    if (layout->surrogate)
        return TRUE;
    error_set(error, ERROR_WRONG,
              "target.surrogate_key: column %s is %s, which takes neither a number nor a UUID", column->name,
              column->type);
    return error_hint(error, "give the column a default, or make it a number or a text of 36 characters");
}

static gboolean choose_tick(Layout *layout, GError **error)
{
    static const GTimeSpan ticks[] = {0, G_TIME_SPAN_DAY, G_TIME_SPAN_SECOND, G_TIME_SPAN_MILLISECOND, 1};
    GTimeSpan asked = ticks[layout->job->target.precision];
    gboolean any_text = dialect_can(writer_dialect(layout->writer), "times_are_text");
    const Column *times[] = {layout->valid_from, layout->valid_to, layout->inserted_at, layout->updated_at};
    layout->tick = MAX(asked, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        const Column *column = times[i];
        if (!column)
            continue;
        if (any_text ? kind_is_number(column->kind) : !kind_is_time(column->kind)) {
            error_set(error, ERROR_WRONG, "column %s of %s is %s, not a time", column->name,
                      layout->target->name, column->type);
            return error_hint(error, "name a column of dates or timestamps");
        }
        GTimeSpan tick = i < 2 ? tick_of_column(layout->writer, column) : 1;
        if (asked && !any_text && tick > asked) {
            error_set(error, ERROR_WRONG, "target.precision is finer than column %s, which is %s",
                      column->name, column->type);
            return error_hint(error, "leave `precision` out to use the column's");
        }
        layout->tick = asked ? asked : MAX(layout->tick, tick);
    }
    layout->in_utc = layout->valid_from && layout->valid_from->kind == KIND_ZONED
        && dialect_piece(writer_dialect(layout->writer), "zoned_time_type");
    return TRUE;
}

gboolean bind_own_columns(Layout *layout, GError **error)
{
    const Target *target = &layout->job->target;
    Writer *writer = layout->writer;
    const char *time = sql_word(writer, "time_type");
    const char *validity = target->precision == PRECISION_DAY ? sql_word(writer, "date_type") : time;
    const OwnColumn own[] = {
        {"target.surrogate_key", target->surrogate_key.column, "scd_id",
         target->surrogate_key.sequence != NULL, sql_word(writer, "bigint_type"), &layout->surrogate_key},
        {"target.valid_from", target->valid_from.column, "valid_from", !layout->plain, validity,
         &layout->valid_from},
        {"target.valid_to", target->valid_to.column, "valid_to", !layout->plain, validity, &layout->valid_to},
        {"target.current_flag", target->current_flag.column, "is_current", target->current_flag.yes != NULL,
         type_of_flag(writer, &target->current_flag), &layout->current.column},
        {"target.deleted_flag", target->deleted_flag.column, NULL, FALSE,
         type_of_flag(writer, &target->deleted_flag), &layout->deleted.column},
        {"target.inferred_flag", target->inferred_flag.column, NULL, FALSE,
         type_of_flag(writer, &target->inferred_flag), &layout->inferred.column},
        {"target.version_number", target->version_number, NULL, FALSE, sql_word(writer, "integer_type"),
         &layout->version_number},
        {"target.row_inserted_at", target->row_inserted_at, NULL, FALSE, time, &layout->inserted_at},
        {"target.row_updated_at", target->row_updated_at, NULL, FALSE, time, &layout->updated_at},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (!bind_own(layout, &own[i], i == 0 || !layout->plain || own[i].needed, error))
            return FALSE;
    return bind_flag(layout, "target.current_flag", &target->current_flag, &layout->current, error)
        && bind_flag(layout, "target.deleted_flag", &target->deleted_flag, &layout->deleted, error)
        && bind_flag(layout, "target.inferred_flag", &target->inferred_flag, &layout->inferred, error)
        && choose_surrogate(layout, error) && choose_tick(layout, error);
}
