/* The undo journal. For each version that a run touches it holds the row as it was, with the start and end
   that the run gave it; for each that the run inserts or rewrites, the values written. */
#include "plan/terms.h"

GPtrArray *plan_journalled_columns(const Plan *plan)
{
    const Layout *layout = plan->layout;
    GPtrArray *columns = g_ptr_array_new();
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Column *column = table_column_at(layout->target, i);
        gboolean written =
            layout_is_own(layout, column) || layout_field_of(layout, column) || column->updates_itself;
        /* A plain table's row may be removed, and must come back whole. */
        if (written || (layout->plain && !column->generated))
            g_ptr_array_add(columns, column);
    }
    return columns;
}

static const char *after_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('a', column->name);
    return sql_member(writer, owner, name);
}

static void add_validity(const Plan *plan, SqlList names, SqlList values, gboolean may_be_closed)
{
    Writer *writer = plan->writer;
    const char *closes = sql_piece(writer, "equal", "c.touch", sql_number(writer, TOUCH_CLOSE));
    const Column *from = plan->layout->valid_from, *to = plan->layout->valid_to;
    if (from) {
        sql_add(names, after_column(writer, NULL, from));
        sql_add(values,
                may_be_closed ? sql_piece(writer, "choose", closes, "c.old_from", "c.new_from")
                              : "c.new_from");
    }
    if (to) {
        sql_add(names, after_column(writer, NULL, to));
        sql_add(values,
                may_be_closed ? sql_piece(writer, "choose", closes, stored_end(plan, "c.tick"), "c.new_to")
                              : "c.new_to");
    }
}

Statement *plan_journal_before(const Plan *plan)
{
    Writer *writer = plan->writer;
    g_autoptr(GPtrArray) columns = plan_journalled_columns(plan);
    SqlList names = sql_list(writer), values = sql_list(writer);
    add_validity(plan, names, values, TRUE);
    for (guint i = 0; i < columns->len; i++) {
        sql_add(names, work_column(writer, NULL, columns->pdata[i]));
        sql_add(values, target_column(plan, "d", columns->pdata[i]));
    }
    return sql_statement(writer, "journal_before", "names", sql_commas(names), "values", sql_commas(values));
}

/* The columns by which undo tells that somebody else has changed a row. */
static gboolean is_checked(const Plan *plan, const Column *column)
{
    const Layout *layout = plan->layout;
    return layout_field_of(layout, column) || column == layout->current.column
        || column == layout->deleted.column || column == layout->version_number;
}

Statement *plan_journal_after(const Plan *plan)
{
    Writer *writer = plan->writer;
    g_autoptr(GPtrArray) columns = plan_journalled_columns(plan);
    SqlList names = sql_list(writer), values = sql_list(writer);
    add_validity(plan, names, values, FALSE);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const char *value = column == plan->layout->surrogate_key ? sql_word(writer, "surrogate_after")
            : is_checked(plan, column)                            ? writes_to(plan, column).inserted
                                                                  : NULL;
        sql_add(names, value ? work_column(writer, NULL, column) : NULL);
        sql_add(values, value);
    }
    return sql_statement(writer, "journal_after", "names", sql_commas(names), "values", sql_commas(values));
}

/* The version `d` is the one of the journal's row `c`. A key that the database gave is not in the journal. */
static const char *is_journalled_version(const Plan *plan, const GPtrArray *columns)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(plan, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(plan, after_column(writer, "c", layout->valid_from)));
    if (layout->valid_to)
        sql_add(terms,
                sql_piece(writer, "same_time", target_column(plan, "d", layout->valid_to),
                          after_column(writer, "c", layout->valid_to)));
    if (g_ptr_array_find((GPtrArray *)columns, layout->surrogate_key, NULL))
        sql_add(terms,
                sql_piece(writer, "null_or_equal", work_column(writer, "c", layout->surrogate_key),
                          writer_value(writer, "d_surrogate")));
    return sql_all(terms);
}

static const char *is_as_the_run_left_it(const Plan *plan, const GPtrArray *columns)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const Field *field = layout_field_of(plan->layout, column);
        if (!is_checked(plan, column) || (field && field->role == ROLE_KEY))
            continue;
        const char *written = work_column(writer, "c", column);
        if (column == plan->layout->current.column)
            written = sql_piece(writer, "flag_after", plan->layout->current.no, written);
        const char *same = same_value(writer, column, target_column(plan, "d", column), written);
        sql_add(terms,
                field && field->role == ROLE_INHERIT ? sql_piece(writer, "unless_defaulted", same) : same);
    }
    return sql_all(terms);
}

Statement *plan_undo(const Plan *plan, const char *name, const GPtrArray *columns)
{
    Writer *writer = plan->writer;
    SqlList names = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        sql_add(names, sql_name(writer, ((const Column *)columns->pdata[i])->name));
        sql_add(values, work_column(writer, "c", columns->pdata[i]));
    }
    const char *match = is_journalled_version(plan, columns);
    Statement *statement = sql_statement(
        writer, name, "most", "5", "match", match, "untouched", is_as_the_run_left_it(plan, columns),
        "same_key", target_key_equals(plan, "d", "c"), "shown_key", shown_key(plan, "c"), "c_key",
        key_columns(plan, "c"), "names", sql_commas(names), "values", sql_commas(values), "d_first_key",
        sql_member(writer, "d", FIELD_AT(plan->layout, 0)->column->name));
    Joined write = joined_to(writer, statement, writer_value(writer, "target"), match);
    if (g_str_equal(name, "undo_inserts"))
        return joined_delete(&write);
    if (g_str_equal(name, "undo_removals"))
        return with_own_identities(plan, statement);
    if (!g_str_equal(name, "undo_rewrites"))
        return statement;
    for (guint i = 0; i < columns->len; i++)
        if (writes_to(plan, columns->pdata[i]).rewritten)
            joined_set(&write, names.items->pdata[i], values.items->pdata[i]);
    return joined_update(&write);
}
