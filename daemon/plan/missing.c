/* The live keys that a snapshot lacks, within its scope. */
#include "plan/terms.h"

int type_of_delete(const Plan *plan)
{
    return plan->layout->plain || plan->layout->deleted.column ? ROW_UNDECIDED : ROW_DELETED;
}

Statement *plan_find_scope(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList names = sql_list(writer), values = sql_list(writer), grouped = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        if (!field->in_scope)
            continue;
        const char *value = work_column(writer, "s", field->column);
        sql_add(names, work_column(writer, NULL, field->column));
        sql_add(values, value);
        sql_add(grouped, value);
        sql_add(grouped,
                field->role == ROLE_KEY ? NULL : for_kind(writer, "told_apart", field->column, value));
    }
    return sql_statement(writer, "find_scope", "names", sql_commas(names), "values", sql_commas(values),
                         "grouped", sql_commas(grouped), "source", plan_source(plan));
}

static const char *join_scope(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        if (!field->in_scope)
            continue;
        const char *held = target_column(plan, "d", field->column),
                   *listed = work_column(writer, "p", field->column);
        sql_add(terms,
                sql_piece(writer,
                          field->role == ROLE_KEY ? "equal"
                                                  : sql_for_kind(writer, "same_order", field->column->kind),
                          held, listed));
        sql_add(terms, field->role == ROLE_KEY ? NULL : same_value(writer, field->column, held, listed));
    }
    return terms.items->len ? sql_piece(writer, "join_scope", sql_all(terms)) : "";
}

static const char *is_live_key(const Plan *plan)
{
    SqlList terms = sql_list(plan->writer);
    sql_add(terms, writer_value(plan->writer, "d_has_key"));
    sql_add(terms, writer_value(plan->writer, "d_is_open"));
    sql_add(terms, version_is_live(plan, "d"));
    return sql_all(terms);
}

Statement *plan_find_missing(const Plan *plan)
{
    Writer *writer = plan->writer;
    const char *simple = type_of_delete(plan) == ROW_DELETED
        ? sql_piece(writer, "less", writer_value(writer, "d_start"), writer_value(writer, "run_tick"))
        : sql_word(writer, "never");
    return sql_statement(writer, "find_missing", "simple", simple, "join_scope", join_scope(plan), "source",
                         plan_source(plan), "same_key", target_key_equals(plan, "d", "s"), "live",
                         is_live_key(plan), "s_key",
                         work_column(writer, "s", FIELD_AT(plan->layout, 0)->column));
}

Statement *plan_count_live(const Plan *plan, gboolean in_scope)
{
    return sql_statement(plan->writer, "count_live", "join_scope", in_scope ? join_scope(plan) : "", "live",
                         is_live_key(plan));
}
