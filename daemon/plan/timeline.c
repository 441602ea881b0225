/* The way to the timeline and back. */
#include "plan/terms.h"

/* The rows whose join to the current version may have hidden another, or found none. */
static const char *in_doubt(const Plan *plan)
{
    Writer *writer = plan->writer;
    if (plan->rows_repeat || plan->keeps_after == MICROS_MAX)
        return sql_word(writer, "always");
    SqlList reasons = sql_list(writer);
    sql_add(reasons, sql_word(writer, "without_version"));
    if (plan->keeps_after != MICROS_MIN)
        sql_add(reasons, sql_piece(writer, "at_least", time_literal(plan, plan->keeps_after), "w.happened"));
    return sql_any(reasons);
}

Statement *plan_find_hard(const Plan *plan, const char *name)
{
    Writer *writer = plan->writer;
    /* One row a key, so that a key with many rows does not meet its many versions. */
    const char *keyed = plan->rows_repeat
        ? sql_format(writer, "(%s)", sql_inline(writer, sql_plain(writer, "lone_rows")))
        : writer_value(writer, "rows");
    SqlList has_key = sql_list(writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        sql_add(
            has_key,
            sql_piece(writer, "is_not_null", work_column(writer, "w", FIELD_AT(plan->layout, i)->column)));
    return sql_statement(writer, name, "keyed", keyed, "in_doubt", in_doubt(plan), "w_has_key",
                         sql_all(has_key), "d_is_w", target_key_equals(plan, "d", "w"), "m_is_w",
                         keys_equal(plan, "m", "w"));
}

static const char *flagged(const Plan *plan)
{
    const FlagColumn *flag = &plan->layout->current;
    if (!flag->column)
        return sql_number(plan->writer, FLAGGED_UNKNOWN);
    return sql_piece(plan->writer, "flagged", target_column(plan, "d", flag->column), flag->yes, flag->no);
}

Statement *plan_fetch_versions(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(values, target_column(plan, "d", FIELD_AT(layout, i)->column));
    for (guint i = 0; i < order_of(plan)->len; i++)
        sql_add(values, null_like(writer, order_of(plan)->pdata[i]));
    return sql_statement(writer, "fetch_versions", "tick",
                         tick_of(plan, layout->valid_from, version_start(plan, "d")), "end",
                         version_end(plan, "d"), "is_delete", version_is_tombstone(plan), "flagged",
                         flagged(plan), "number", target_column(plan, "d", layout->version_number), "values",
                         sql_commas(values), "same_key", target_key_equals(plan, "d", "k"), "wanted",
                         layout->plain ? writer_value(writer, "d_is_open") : sql_word(writer, "always"));
}

Statement *plan_fetch_memory(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++)
        sql_add(values, memory_column(plan, FIELD_AT(plan->layout, i)->column, FALSE));
    for (guint i = 0; i < order_of(plan)->len; i++)
        sql_add(values, memory_column(plan, order_of(plan)->pdata[i], TRUE));
    return sql_statement(writer, "fetch_memory", "tick", cut_time(writer, "m.happened", plan->layout->tick),
                         "values", sql_commas(values), "same_key", keys_equal(plan, "m", "k"));
}

Statement *plan_order_events(const Plan *plan)
{
    Writer *writer = plan->writer;
    /* A snapshot's rows are all true at one time, whatever their changed_at. */
    gboolean time_last = plan->layout->feed == FEED_SNAPSHOT;
    SqlList order = sql_list(writer);
    sql_add(order, time_last ? NULL : "w.happened");
    for (guint i = 0; i < order_of(plan)->len; i++) {
        const Column *column = order_of(plan)->pdata[i];
        sql_add(order, for_kind(writer, "ascending", column, order_column(writer, "w", column)));
    }
    sql_add(order, time_last ? "w.happened" : NULL);
    return sql_statement(writer, "order_events", "order", sql_commas(order));
}

Statement *plan_read_events(const Plan *plan, Range range)
{
    Writer *writer = plan->writer;
    if (!writer_value(writer, "event_values")) {
        SqlList values = sql_list(writer);
        for (guint i = 0; i < order_of(plan)->len; i++)
            sql_add(values,
                    for_kind(writer, "exact", order_of(plan)->pdata[i],
                             order_column(writer, "e", order_of(plan)->pdata[i])));
        for (guint i = plan->layout->key_count; i < plan->layout->fields->len; i++)
            sql_add(values,
                    for_kind(writer, "exact", FIELD_AT(plan->layout, i)->column,
                             work_column(writer, "e", FIELD_AT(plan->layout, i)->column)));
        if (plan->layout->tick > 1) {
            sql_add(values, sql_piece(writer, "time_text", "e.tick"));
            sql_add(values, sql_piece(writer, "time_text", cut_time(writer, "e.ends", plan->layout->tick)));
        }
        writer_define(writer, "event_times",
                      sql_format(writer, "%s, %s", sql_piece(writer, "time_text", "e.happened"),
                                 sql_piece(writer, "time_text", "e.ends")));
        writer_define(writer, "event_values", sql_more(values));
    }
    return sql_statement(writer, "read_events", RANGE_BOUNDS(range));
}

Statement *plan_make_changes(const Plan *plan)
{
    return sql_statement(plan->writer, "make_changes", "start", stored_start(plan, "x.starts"), "end",
                         stored_end(plan, "x.ends"));
}

Statement *plan_patch(const Plan *plan, guint group, gboolean followed)
{
    Writer *writer = plan->writer;
    Joined patch = joined_to(
        writer, sql_statement(writer, "patch_values", "slot", sql_number(writer, 2 * group + followed)),
        writer_value(writer, "changes"), sql_piece(writer, "equal", "d.n", "c.change_n"));
    for (guint i = plan->layout->key_count; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        if (field->group == group)
            joined_set(&patch, work_column(writer, NULL, field->column),
                       work_column(writer, "c", followed ? field->follows->column : field->column));
    }
    return joined_update(&patch);
}
