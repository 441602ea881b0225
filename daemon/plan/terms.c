#include "plan/terms.h"

#include <string.h>

char *work_column_name(char prefix, const char *name)
{
    enum { LONGEST = 56, KEPT = 12 };
    if (strlen(name) <= LONGEST)
        return g_strdup_printf("%c_%s", prefix, name);
    g_autofree char *start = g_utf8_substring(name, 0, KEPT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%c_%s_%.12s", prefix, start, digest);
}

const char *work_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('c', column->name);
    return sql_member(writer, owner, name);
}

const char *order_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('o', column->name);
    return sql_member(writer, owner, name);
}

const GPtrArray *order_of(const Plan *plan)
{
    static const GPtrArray none;
    return plan->layout->inputs->len ? INPUT_AT(plan->layout, 0)->order : &none;
}

const char *column_type(Writer *writer, const Column *column)
{
    if (!column)
        return sql_word(writer, "integer_type");
    return column->collation ? sql_piece(writer, "collated", column->type, column->collation) : column->type;
}

const char *null_like(Writer *writer, const Column *column)
{
    return column ? sql_piece(writer, sql_for_kind(writer, "null_as", column->kind), column->type)
                  : sql_piece(writer, "null_as", sql_word(writer, "integer_type"));
}

const char *target_column(const Plan *plan, const char *owner, const Column *column)
{
    const Field *field = layout_field_of(plan->layout, column);
    if (!column || (owner && field && field->absent))
        return null_like(plan->writer, column);
    return sql_member(plan->writer, owner, column->name);
}

const char *for_kind(Writer *writer, const char *piece, const Column *column, const char *value)
{
    return sql_piece(writer, sql_for_kind(writer, piece, column->kind), value, column->type);
}

const char *same_value(Writer *writer, const Column *column, const char *one, const char *other)
{
    return sql_piece(writer, sql_for_kind(writer, "same", column->kind), one, other);
}

const char *key_columns(const Plan *plan, const char *owner)
{
    SqlList keys = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        sql_add(keys, work_column(plan->writer, owner, FIELD_AT(plan->layout, i)->column));
    return sql_commas(keys);
}

const char *target_key_columns(const Plan *plan, const char *owner)
{
    SqlList keys = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        sql_add(keys, sql_member(plan->writer, owner, FIELD_AT(plan->layout, i)->column->name));
    return sql_commas(keys);
}

static const char *match_keys(const Plan *plan, const char *one, gboolean is_target, const char *other)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < plan->layout->key_count; i++) {
        const Column *column = FIELD_AT(plan->layout, i)->column;
        const char *left =
            is_target ? sql_member(writer, one, column->name) : work_column(writer, one, column);
        sql_add(terms, sql_piece(writer, "equal", left, work_column(writer, other, column)));
    }
    return sql_all(terms);
}

const char *keys_equal(const Plan *plan, const char *one, const char *other)
{
    return match_keys(plan, one, FALSE, other);
}

const char *target_key_equals(const Plan *plan, const char *target, const char *work)
{
    return match_keys(plan, target, TRUE, work);
}

const char *version_is_live(const Plan *plan, const char *owner)
{
    const FlagColumn *flag = &plan->layout->deleted;
    if (!flag->column)
        return NULL;
    return sql_piece(plan->writer, "is_not", sql_member(plan->writer, owner, flag->column->name), flag->yes);
}

const char *version_is_tombstone(const Plan *plan)
{
    const char *live = version_is_live(plan, "d");
    return live ? sql_piece(plan->writer, "choose", live, "0", "1") : "0";
}

const char *version_has_key(const Plan *plan, const char *owner)
{
    SqlList terms = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        sql_add(terms,
                sql_piece(plan->writer, "is_not_null",
                          sql_member(plan->writer, owner, FIELD_AT(plan->layout, i)->column->name)));
    return sql_all(terms);
}

const char *same_start(const Plan *plan, const char *start)
{
    const char *piece = plan_lacks_index(plan) ? "same_time" : "same_start";
    return sql_piece(plan->writer, piece, writer_value(plan->writer, "d_from"), start);
}

const char *is_named_version(const Plan *plan)
{
    const Layout *layout = plan->layout;
    Writer *writer = plan->writer;
    const Column *surrogate = layout->surrogate_key;
    if (surrogate
        && (!layout->target->exists
            || (surrogate->required && table_is_unique_on(layout->target, surrogate))))
        return sql_piece(writer, "equal", target_column(plan, "d", surrogate), "c.old_key");
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(plan, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(plan, "c.old_from"));
    if (layout->valid_to)
        sql_add(terms,
                sql_piece(writer, "same_time", target_column(plan, "d", layout->valid_to), "c.old_to"));
    if (surrogate)
        sql_add(terms, same_value(writer, surrogate, target_column(plan, "d", surrogate), "c.old_key"));
    return sql_all(terms);
}
