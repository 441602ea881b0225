/* Three ways to write one change set, and what is remembered beside it. `c` is a change, `d` a version. */
#include "plan/terms.h"

static const char *new_surrogate(const Plan *plan)
{
    const Layout *layout = plan->layout;
    const Column *column = layout->surrogate_key;
    switch (layout->surrogate) {
    case SURROGATE_SEQUENCE:
        return sql_piece(plan->writer, "next_in_sequence", layout->sequence,
                         sql_text(plan->writer, layout->sequence));
    case SURROGATE_COUNTED:
        return "c.new_key";
    case SURROGATE_UUID:
        return sql_word(plan->writer,
                        column->length && column->length < 36
                            ? "short_uuid"
                            : sql_for_kind(plan->writer, "uuid", column->kind));
    default:
        return NULL;
    }
}

static const char *flag_value(const Plan *plan, const FlagColumn *flag, const char *bit)
{
    const char *value =
        sql_piece(plan->writer, "choose", sql_piece(plan->writer, "equal", bit, "1"), flag->yes, flag->no);
    return flag->column->kind == KIND_OTHER ? for_kind(plan->writer, "convert", flag->column, value) : value;
}

static const char *run_time_for(const Plan *plan, const Column *column)
{
    GTimeSpan tick = tick_of_column(plan->writer, column);
    return store_time(plan, column, cut_time(plan->writer, writer_value(plan->writer, "run_at"), tick), tick);
}

static Writes writes_to_own(const Plan *plan, const Column *column)
{
    const Layout *layout = plan->layout;
    if (column == layout->surrogate_key)
        return (Writes){new_surrogate(plan), NULL, NULL};
    if (column == layout->valid_from)
        return (Writes){"c.new_from", "c.new_from", NULL};
    if (column == layout->valid_to)
        return (Writes){"c.new_to", "c.new_to", stored_end(plan, "c.tick")};
    if (column == layout->version_number)
        return (Writes){"c.version_no", "c.version_no", NULL};
    if (column == layout->inserted_at)
        return (Writes){run_time_for(plan, column), NULL, NULL};
    if (column == layout->updated_at)
        return (Writes){run_time_for(plan, column), run_time_for(plan, column), run_time_for(plan, column)};
    if (column == layout->deleted.column)
        return (Writes){flag_value(plan, &layout->deleted, "c.is_delete"),
                        flag_value(plan, &layout->deleted, "c.is_delete"), NULL};
    return (Writes){flag_value(plan, &layout->current, "c.is_open"),
                    flag_value(plan, &layout->current, "c.is_open"), layout->current.no};
}

Writes writes_to(const Plan *plan, const Column *column)
{
    const Field *field = layout_field_of(plan->layout, column);
    const char *value = field ? work_column(plan->writer, "c", column) : NULL;
    Writes writes = {value, field && field->role != ROLE_KEY ? value : NULL, NULL};
    if (layout_is_own(plan->layout, column))
        writes = writes_to_own(plan, column);
    if (column->updates_itself) {
        writes.rewritten = writes.rewritten ? writes.rewritten : target_column(plan, "d", column);
        writes.closed = writes.closed ? writes.closed : target_column(plan, "d", column);
    }
    return writes;
}

static const Column *column_at(const Plan *plan, guint i)
{
    return table_column_at(plan->layout->target, i);
}

static guint column_count(const Plan *plan)
{
    return plan->layout->target->columns->len;
}

Statement *plan_count_up(const Plan *plan, gint64 offset)
{
    Writer *writer = plan->writer;
    Joined count =
        joined_to(writer, sql_statement(writer, "count_up", "offset", number_text(offset).text),
                  writer_value(writer, "change_set"), sql_piece(writer, "equal", "d.n", "c.listed"));
    joined_set(&count, "new_key", "c.new_key");
    return joined_update(&count);
}

Statement *plan_touch(const Plan *plan, Touch touch, Range range)
{
    static const char *const names[] = {NULL, "close_versions", "rewrite_versions", "remove_rows"};
    Writer *writer = plan->writer;
    Joined write = joined_to(writer, sql_statement(writer, names[touch], RANGE_BOUNDS(range)),
                             writer_value(writer, "target"), writer_value(writer, "d_is_c"));
    if (touch == TOUCH_REMOVE)
        return joined_delete(&write);
    for (guint i = 0; i < column_count(plan); i++) {
        Writes writes = writes_to(plan, column_at(plan, i));
        const char *value = touch == TOUCH_CLOSE ? writes.closed : writes.rewritten;
        if (value)
            joined_set(&write, sql_name(writer, column_at(plan, i)->name), value);
    }
    return joined_update(&write);
}

static const char *inserted_value(const Plan *plan, const Column *column, Opens opens)
{
    const Field *field = layout_field_of(plan->layout, column);
    return field && field->role == ROLE_INHERIT && opens == OPENS_FRESH ? NULL
                                                                        : writes_to(plan, column).inserted;
}

static void list_inserted(const Plan *plan, Opens opens, SqlList names, SqlList values)
{
    for (guint i = 0; i < column_count(plan); i++) {
        const char *value = inserted_value(plan, column_at(plan, i), opens);
        sql_add(names, value ? sql_name(plan->writer, column_at(plan, i)->name) : NULL);
        sql_add(values, value);
    }
}

/* Without inherited columns both kinds of new version are written alike. */
static const char *kinds_inserted(const Plan *plan, Opens opens)
{
    return layout_any_field(plan->layout, ROLE_INHERIT) ? sql_number(plan->writer, opens) : "1, 2";
}

Statement *plan_insert(const Plan *plan, Opens opens, Range range)
{
    SqlList names = sql_list(plan->writer), values = sql_list(plan->writer);
    list_inserted(plan, opens, names, values);
    return sql_statement(plan->writer, "insert_versions", "names", sql_commas(names), "values",
                         sql_commas(values), "opens", kinds_inserted(plan, opens), RANGE_BOUNDS(range));
}

/* The column's value in the version `d` once the change `c`, if there is one, is applied. */
static const char *next_value(const Plan *plan, const Column *column)
{
    Writer *writer = plan->writer;
    Writes writes = writes_to(plan, column);
    SqlList cases = sql_list(writer);
    sql_add(cases,
            writes.closed ? sql_piece(writer, "when_touch", sql_number(writer, TOUCH_CLOSE), writes.closed)
                          : NULL);
    sql_add(cases,
            writes.rewritten
                ? sql_piece(writer, "when_touch", sql_number(writer, TOUCH_REWRITE), writes.rewritten)
                : NULL);
    const char *held = target_column(plan, "d", column);
    return cases.items->len ? sql_piece(writer, "cases", sql_join(cases, " "), held) : held;
}

Statement *plan_merge(const Plan *plan, Range range)
{
    Writer *writer = plan->writer;
    SqlList names = sql_list(writer), inserted = sql_list(writer), updates = sql_list(writer),
            whole = sql_list(writer), replaced = sql_list(writer);
    gboolean upserts = dialect_can(writer_dialect(writer), "merges_by_upsert");
    for (guint i = 0; i < column_count(plan); i++) {
        const Column *column = column_at(plan, i);
        const char *name = sql_name(writer, column->name);
        Writes writes = writes_to(plan, column);
        if (writes.rewritten) {
            sql_add(updates, sql_piece(writer, "equal", name, next_value(plan, column)));
            sql_add(replaced,
                    sql_piece(writer, "upserted", name,
                              writes.inserted
                                  ? sql_piece(writer, "proposed", name)
                                  : sql_member(writer, writer_value(writer, "target"), column->name)));
        }
        if (!writes.inserted && !(upserts && column == plan->layout->surrogate_key))
            continue;
        sql_add(names, name);
        sql_add(inserted, writes.inserted ? writes.inserted : sql_word(writer, "null"));
        sql_add(whole,
                sql_piece(writer, "by_half", next_value(plan, column),
                          inserted.items->pdata[inserted.items->len - 1]));
    }
    return sql_statement(writer, "merge", "names", sql_commas(names), "inserted", sql_commas(inserted),
                         "updates", sql_commas(updates), "whole", sql_commas(whole), "replaced",
                         sql_commas(replaced), "surrogate",
                         target_column(plan, NULL, plan->layout->surrogate_key), "opens",
                         kinds_inserted(plan, OPENS_INHERITING), RANGE_BOUNDS(range));
}

static Statement *on_whole_rows(const Plan *plan, const char *name, Range range)
{
    Writer *writer = plan->writer;
    SqlList names = sql_list(writer), copies = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < column_count(plan); i++) {
        const Column *column = column_at(plan, i);
        if (column->generated)
            continue;
        sql_add(names, sql_name(writer, column->name));
        sql_add(copies, work_column(writer, NULL, column));
        sql_add(values, next_value(plan, column));
    }
    return sql_statement(writer, name, "names", sql_commas(names), "copies", sql_commas(copies), "values",
                         sql_commas(values), RANGE_BOUNDS(range));
}

Statement *plan_assemble(const Plan *plan)
{
    return on_whole_rows(plan, "assemble", (Range){0});
}

Statement *plan_refill(const Plan *plan, Range range)
{
    return with_own_identities(plan, on_whole_rows(plan, "refill", range));
}

Statement *with_own_identities(const Plan *plan, Statement *insert)
{
    gboolean has_identity = FALSE;
    for (guint i = 0; i < column_count(plan); i++)
        has_identity |= column_at(plan, i)->fills_itself && !column_at(plan, i)->has_default;
    if (!has_identity || !sql_has(plan->writer, "allow_identities"))
        return insert;
    return statement_append(statement_append(sql_plain(plan->writer, "allow_identities"), insert),
                            sql_plain(plan->writer, "forbid_identities"));
}

Statement *plan_remember(const Plan *plan)
{
    g_autoptr(Table) memory = plan_design(plan, "memory");
    SqlList names = sql_list(plan->writer);
    for (guint i = 0; i < memory->columns->len; i++)
        sql_add(names, sql_name(plan->writer, table_column_at(memory, i)->name));
    return sql_statement(plan->writer, "remember", "names", sql_commas(names));
}

static Statement *drop_from_memory(const Plan *plan, Statement *rows, const char *match)
{
    Joined drop = joined_to(plan->writer, rows, writer_value(plan->writer, "memory"), match);
    joined_set(&drop, "dropped_step", writer_value(plan->writer, "step"));
    return joined_update(&drop);
}

Statement *plan_forget(const Plan *plan)
{
    return drop_from_memory(plan, sql_plain(plan->writer, "forget"),
                            sql_piece(plan->writer, "equal", "d.n", "c.source_row"));
}

Statement *plan_prune_memory(const Plan *plan)
{
    Writer *writer = plan->writer;
    const char *oldest = sql_piece(writer, "add_microseconds", "c.newest",
                                   sql_number(writer, -plan->layout->job->late_window));
    Statement *prune = drop_from_memory(plan, sql_plain(writer, "prune_memory"),
                                        sql_piece(writer, "past_window", keys_equal(plan, "d", "c"), oldest));
    Joined unborn = joined_to(writer, sql_plain(writer, "prune_memory"), writer_value(writer, "memory"),
                              sql_piece(writer, "added_and_dropped", keys_equal(plan, "d", "c")));
    return statement_append(prune, joined_delete(&unborn));
}
