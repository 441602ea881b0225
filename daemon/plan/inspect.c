/* Statements whose rows are for people to read. */
#include "base/error.h"
#include "plan/terms.h"

const char *shown_key(const Plan *plan, const char *owner)
{
    SqlList values = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->key_count; i++) {
        const Column *column = FIELD_AT(plan->layout, i)->column;
        sql_add(values, for_kind(plan->writer, "shown", column, work_column(plan->writer, owner, column)));
    }
    return sql_commas(values);
}

Statement *plan_name_keys(const Plan *plan, const char *table, const char *column, gint64 value, gint64 most)
{
    return sql_statement(plan->writer, "name_keys", "shown_key", shown_key(plan, "w"), "table",
                         writer_value(plan->writer, table), "column", column, "value",
                         number_text(value).text, "most", number_text(most).text);
}

Statement *plan_list_changes(const Plan *plan, Range range)
{
    Writer *writer = plan->writer;
    SqlList values = sql_list(writer), joins = sql_list(writer);
    if (!plan->target_is_empty)
        sql_add(joins, sql_word(writer, "join_closed_version"));
    if (plan->through_timeline)
        sql_add(joins, sql_word(writer, "join_compared_event"));
    for (guint i = plan->layout->key_count; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        const Column *column = field->column;
        const char *old =
            plan->target_is_empty ? null_like(writer, column) : target_column(plan, "d", column);
        if (plan->through_timeline)
            old = sql_piece(writer, "choose", sql_piece(writer, "is_null", "e.n"), old,
                            work_column(writer, "e", column));
        const char *new = sql_piece(writer, "unless_delete", work_column(writer, "c", column));
        sql_add(values, sql_piece(writer, "choose", same_value(writer, column, old, new), "0", "1"));
        sql_add(values, shown_value(writer, column, old));
        sql_add(values, shown_value(writer, column, new));
    }
    return sql_statement(writer, "list_changes", "shown_key", shown_key(plan, "c"), "values",
                         sql_more(values), "joins", sql_join(joins, "\n"), RANGE_BOUNDS(range));
}

Statement *plan_list_rejects(const Plan *plan, const Input *input, Range range)
{
    return sql_statement(plan->writer, "list_rejects", "values", source_values(plan->writer, input, "shown"),
                         "part", number_text(input->part).text, RANGE_BOUNDS(range));
}

static const char *holds_at(const Plan *plan, const char *time)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    if (!plan->layout->plain) {
        const char *start = writer_value(writer, "d_start");
        sql_add(terms,
                sql_piece(writer, "holds_at", time, start, writer_value(writer, "d_is_open"),
                          version_end(plan, "d")));
    }
    sql_add(terms, version_is_live(plan, "d"));
    return sql_all(terms);
}

Statement *plan_copy_versions(const Plan *plan, GStrv key, Moment as_of, GError **error)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    SqlList terms = sql_list(writer), names = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; key[i]; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        const char *literal = literal_for(writer, column, key[i]);
        if (!literal) {
            error_set(error, ERROR_WRONG, "the key's column %s is %s, and cannot hold \"%s\"", column->name,
                      column->type, key[i]);
            return NULL;
        }
        sql_add(terms, sql_piece(writer, "equal", target_column(plan, "d", column), literal));
    }
    if (as_of.set) {
        sql_add(terms, writer_value(writer, "d_has_key"));
        sql_add(terms, holds_at(plan, time_literal(plan, layout_time(layout, as_of))));
    }
    for (guint i = 0; i < layout->target->columns->len; i++) {
        sql_add(names, work_column(writer, NULL, table_column_at(layout->target, i)));
        sql_add(values, target_column(plan, "d", table_column_at(layout->target, i)));
    }
    const char *order = layout->plain
        ? ""
        : sql_format(
            writer, ", %s",
            sql_piece(writer, "version_order", writer_value(writer, "d_start"), version_end(plan, "d")));
    return sql_statement(writer, "copy_versions", "names", sql_commas(names), "values", sql_commas(values),
                         "end", version_end(plan, "d"), "is_delete", version_is_tombstone(plan), "filter",
                         sql_all(terms), "order", order);
}

const char *shown_value(Writer *writer, const Column *column, const char *value)
{
    return for_kind(writer, "shown", column, value);
}

Statement *plan_list_versions(const Plan *plan, Range range)
{
    SqlList values = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->target->columns->len; i++) {
        const Column *column = table_column_at(plan->layout->target, i);
        sql_add(values, shown_value(plan->writer, column, work_column(plan->writer, "w", column)));
    }
    return sql_statement(
        plan->writer, "list_versions", "start", sql_piece(plan->writer, "time_text", "w.starts"), "end",
        sql_piece(plan->writer, "time_text", "w.ends"), "values", sql_commas(values), RANGE_BOUNDS(range));
}

Statement *plan_lookup(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const char *name = FIELD_AT(layout, i)->column->name;
        sql_add(terms,
                sql_piece(writer, "equal", sql_member(writer, "d", name), sql_member(writer, "f", name)));
    }
    const char *time = dialect_can(writer_dialect(writer), "times_are_text")
        ? sql_piece(writer, "read_time", "f.event_time")
        : "f.event_time";
    const char *found = layout->surrogate_key ? writer_value(writer, "d_surrogate")
        : layout->valid_from                  ? writer_value(writer, "d_from")
                                              : writer_value(writer, "d_key");
    return sql_statement(writer, "lookup", "found", found, "same_key", sql_all(terms), "holds",
                         holds_at(plan, time));
}

Statement *plan_repeated_surrogates(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        sql_add(values,
                shown_value(writer, FIELD_AT(plan->layout, i)->column,
                            target_column(plan, "d", FIELD_AT(plan->layout, i)->column)));
    return sql_statement(writer, "repeated_surrogates", "shown_key", sql_commas(values));
}
