/* The left join that gives each row its scd_row_type. Here `s` is a row of the source and `d` its key's
 * current version. */
#include "plan/terms.h"

static gboolean is_compared(const Field *field)
{
    return field->role == ROLE_TRACK || field->role == ROLE_OVERWRITE
        || field->role == ROLE_OVERWRITE_CURRENT;
}

const char *memory_column(const Plan *plan, const Column *column, gboolean of_order)
{
    g_autofree char *name = work_column_name(of_order ? 'o' : 'c', column->name);
    return table_column(plan->memory, name) ? sql_member(plan->writer, "m", name)
                                            : null_like(plan->writer, column);
}

/* The row has the values of the version `owner`, or of the remembered row if that is NULL. */
static const char *values_agree(const Plan *plan, const char *owner, gboolean tracked, gboolean overwritten)
{
    SqlList terms = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        if (!is_compared(field) || !(field->role == ROLE_TRACK ? tracked : overwritten))
            continue;
        const char *held =
            owner ? target_column(plan, owner, field->column) : memory_column(plan, field->column, FALSE);
        sql_add(terms,
                same_value(plan->writer, field->column, held, work_column(plan->writer, "s", field->column)));
    }
    return sql_all(terms);
}

/* The row has no first value for a column that was added to the target. */
static const char *fills_nothing(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        if (field->fills)
            sql_add(terms,
                    sql_piece(writer, "fills_nothing", target_column(plan, "d", field->column),
                              work_column(writer, "s", field->column),
                              time_literal(plan, field->fill_until)));
    }
    return terms.items->len ? sql_all(terms) : NULL;
}

static const Input *the_input(const Plan *plan)
{
    return INPUT_AT(plan->layout, 0);
}

static const char *row_time(const Plan *plan)
{
    return the_input(plan)->time ? "s.happened" : writer_value(plan->writer, "run_at");
}

static const char *row_tick(const Plan *plan)
{
    const Column *time = the_input(plan)->time;
    return time ? tick_of(plan, time, "s.happened") : writer_value(plan->writer, "run_tick");
}

static const char *is_row(const Plan *plan)
{
    return the_input(plan)->deleted_when ? sql_piece(plan->writer, "equal", "s.is_delete", "0") : NULL;
}

static const char *has_version(const Plan *plan)
{
    const Column *key = FIELD_AT(plan->layout, 0)->column;
    /* Not IS NOT NULL, which MySQL's zero date fails. */
    return sql_piece(plan->writer, "equal", sql_member(plan->writer, "d", key->name),
                     work_column(plan->writer, "s", key));
}

/* Whether a changed row can close a version and open the next with no look at the rest of its key. */
static gboolean changes_stay_local(const Plan *plan)
{
    static const Role reaching[] = {ROLE_OVERWRITE, ROLE_FIXED, ROLE_INHERIT, ROLE_PREVIOUS, ROLE_LATEST};
    for (size_t i = 0; i < G_N_ELEMENTS(reaching); i++)
        if (layout_any_field(plan->layout, reaching[i]))
            return FALSE;
    return !plan->layout->plain;
}

static const char *type_of_matched_row(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    const char *start = writer_value(writer, "d_start");
    SqlList usual = sql_list(writer), unchanged = sql_list(writer), later = sql_list(writer);
    sql_add(usual, version_is_live(plan, "d"));
    sql_add(usual, fills_nothing(plan));
    sql_add(unchanged, is_row(plan));
    if (layout->feed == FEED_DATED && !layout->plain)
        sql_add(unchanged, sql_piece(writer, "at_least", "s.happened", start));
    sql_add(unchanged, values_agree(plan, "d", TRUE, TRUE));
    sql_add(later,
            layout->plain ? sql_word(writer, "never") : sql_piece(writer, "less", start, row_tick(plan)));
    SqlList changed = sql_list(writer);
    sql_add(changed,
            changes_stay_local(plan) ? values_agree(plan, "d", FALSE, TRUE) : sql_word(writer, "never"));
    if (layout->version_number)
        sql_add(changed, sql_piece(writer, "is_not_null", target_column(plan, "d", layout->version_number)));
    return sql_inline(writer,
                      sql_statement(writer, "row_type", "usual", sql_all(usual), "unchanged",
                                    sql_all(unchanged), "later", sql_all(later), "deleted",
                                    sql_number(writer, type_of_delete(plan)), "changed", sql_all(changed)));
}

/* The current version shows the row, so that there is nothing to write or to remember. */
static const char *shown_by_current(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    if (plan->target_is_empty || (layout->feed == FEED_DATED && layout->plain))
        return sql_word(writer, "never");
    SqlList terms = sql_list(writer);
    const char *start = writer_value(writer, "d_start");
    SqlList times = sql_list(writer);
    if (!order_of(plan)->len)
        sql_add(times, sql_piece(writer, "equal", "s.happened", start));
    if (plan->taken_over != MICROS_MIN)
        sql_add(times,
                sql_piece(writer, "before_final", "s.happened", start, time_literal(plan, plan->taken_over)));
    sql_add(terms, layout->feed == FEED_DATED ? sql_any(times) : has_version(plan));
    sql_add(terms, values_agree(plan, "d", TRUE, TRUE));
    sql_add(terms, is_row(plan));
    sql_add(terms, version_is_live(plan, "d"));
    sql_add(terms, fills_nothing(plan));
    /* A row that has a version's key and start can be bad only in its values. This runs for every row. */
    gboolean has_times = the_input(plan)->time || the_input(plan)->snapshot_at;
    if ((has_times && layout->feed != FEED_DATED) || values_may_be_bad(plan, the_input(plan)))
        sql_add(terms, sql_piece(writer, "equal", "s.fault", "0"));
    return sql_all(terms);
}

static const char *known_and_dropped(const Plan *plan)
{
    SqlList terms = sql_list(plan->writer);
    sql_add(terms, shown_by_current(plan));
    if (plan->keeps_after != MICROS_MAX)
        sql_add(terms,
                sql_piece(plan->writer, "at_least", time_literal(plan, plan->keeps_after), "s.happened"));
    return sql_all(terms);
}

static const char *shown_by_closed(const Plan *plan, const char *owner)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(plan, owner, "s"));
    sql_add(terms,
            sql_piece(writer, "equal", target_column(plan, owner, plan->layout->valid_from),
                      stored_start(plan, "s.happened")));
    sql_add(terms, sql_piece(writer, "equal", "s.happened", row_tick(plan)));
    sql_add(terms, sql_piece(writer, "not", version_is_open(plan, owner)));
    sql_add(terms, sql_piece(writer, "less", "s.happened", version_end(plan, owner)));
    sql_add(terms, is_row(plan));
    sql_add(terms, version_is_live(plan, owner));
    sql_add(terms, values_agree(plan, owner, TRUE, TRUE));
    return sql_all(terms);
}

static const char *is_remembered(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, keys_equal(plan, "m", "s"));
    for (guint i = 0; i < order_of(plan)->len; i++) {
        const Column *column = order_of(plan)->pdata[i];
        sql_add(terms,
                sql_piece(writer, sql_for_kind(writer, "same_order", column->kind),
                          memory_column(plan, column, TRUE), order_column(writer, "s", column)));
    }
    return sql_inline(writer,
                      sql_statement(writer, "join_memory", "same_key_and_order", sql_all(terms),
                                    "same_values", values_agree(plan, NULL, TRUE, TRUE)));
}

/* Dated rows of a key can conflict only if their times are equal. */
static const char *repeat_time(const Plan *plan)
{
    return plan->layout->feed == FEED_DATED ? "s.happened" : writer_value(plan->writer, "run_at");
}

static Statement *on_repeats(const Plan *plan, const char *name)
{
    SqlList grouped = sql_list(plan->writer);
    sql_add(grouped, key_columns(plan, "s"));
    sql_add(grouped, plan->layout->feed == FEED_DATED ? "s.happened" : NULL);
    return sql_statement(plan->writer, name, "source", plan_source(plan), "s_key", key_columns(plan, "s"),
                         "time", repeat_time(plan), "grouped", sql_commas(grouped));
}

Statement *plan_count_repeats(const Plan *plan)
{
    return on_repeats(plan, "count_distinct");
}

Statement *plan_find_repeats(const Plan *plan)
{
    return on_repeats(plan, "find_repeats");
}

Statement *plan_sample_replays(const Plan *plan)
{
    return sql_statement(plan->writer, "sample_replays", "source", plan_source(plan), "most", "400", "shown",
                         shown_by_closed(plan, "v"));
}

static const char *worth_remembering(const Plan *plan)
{
    Writer *writer = plan->writer;
    Rules rules = plan_rules(plan);
    const char *anchors = rules.first == MICROS_MAX
        ? sql_word(writer, "never")
        : sql_piece(writer, "less", time_literal(plan, rules.first), "w.tick");
    const char *remembers = rules.feed != FEED_DATED ? "never"
        : rules.plain || rules.ordered               ? "always"
                                                     : "not_shown";
    return sql_inline(writer,
                      sql_statement(writer, "worth_remembering", "anchors", anchors, "remembers",
                                    sql_word(writer, remembers)));
}

static const char *start_of_new_version(const Plan *plan)
{
    Micros first = plan_rules(plan).first;
    return stored_start(
        plan,
        first == MICROS_MAX ? "w.tick" : sql_piece(plan->writer, "first_or_tick", time_literal(plan, first)));
}

static const char *classified_values(const Plan *plan)
{
    Writer *writer = plan->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        const Column *from = field->role == ROLE_LATEST ? field->follows->column : field->column;
        sql_add(values,
                sql_piece(writer, "as", work_column(writer, "s", from),
                          work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < order_of(plan)->len; i++)
        sql_add(values, order_column(writer, "s", order_of(plan)->pdata[i]));
    return sql_commas(values);
}

static const char *of_current(const Plan *plan, const Column *column)
{
    return plan->target_is_empty ? null_like(plan->writer, column) : target_column(plan, "d", column);
}

static const char *join_current(const Plan *plan)
{
    Writer *writer = plan->writer;
    const char *hint = writer_value(writer, "scan"), *is_open = writer_value(writer, "d_is_open");
    if (plan->current_index) {
        hint = sql_piece(writer, "range_hint", sql_name(writer, plan->current_index));
        is_open = sql_piece(writer, "as_range", is_open, writer_value(writer, "d_to"));
    }
    return sql_inline(writer,
                      sql_statement(writer, "join_current", "scan", hint, "d_is_open", is_open, "same_key",
                                    target_key_equals(plan, "d", "s")));
}

/* Joins to what shows that a row is known already, and the condition that it is not. */
static const char *joins_and_filter(const Plan *plan, const char **matters)
{
    Writer *writer = plan->writer;
    SqlList joins = sql_list(writer), unknown = sql_list(writer), reasons = sql_list(writer);
    if (!plan->target_is_empty)
        sql_add(joins, join_current(plan));
    if (plan->keeps_after != MICROS_MIN)
        sql_add(unknown, sql_piece(writer, "not_known", known_and_dropped(plan)));
    if (plan->replays) {
        sql_add(
            joins,
            sql_inline(writer, sql_statement(writer, "join_closed", "shown", shown_by_closed(plan, "v"))));
        sql_add(
            unknown,
            sql_piece(writer, "is_null", sql_member(writer, "v", FIELD_AT(plan->layout, 0)->column->name)));
    }
    if (plan->memory && plan->layout->feed == FEED_DATED) {
        sql_add(joins, is_remembered(plan));
        sql_add(unknown, sql_piece(writer, "is_null", "m.n"));
    }
    sql_add(reasons, sql_all(unknown));
    if (plan->keeps_repeats) {
        sql_add(joins,
                sql_inline(writer,
                           sql_statement(writer, "join_repeats", "same_key", keys_equal(plan, "t", "s"),
                                         "time", repeat_time(plan))));
        sql_add(reasons, sql_piece(writer, "is_not_null", "t.n"));
    }
    *matters = plan->counts_in_passing ? sql_piece(writer, "counting", sql_any(reasons)) : sql_any(reasons);
    return sql_join(joins, "\n");
}

Statement *plan_select_classified(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    const char *matters, *joins = joins_and_filter(plan, &matters);
    gboolean empty = plan->target_is_empty;
    return sql_statement(
        writer, "classified_rows", "known",
        plan->keeps_after != MICROS_MAX ? shown_by_current(plan) : sql_word(writer, "never"), "found",
        empty ? sql_word(writer, "never") : has_version(plan), "matched_type",
        empty ? "0" : type_of_matched_row(plan), "time", row_time(plan), "tick", row_tick(plan), "old_key",
        of_current(plan, layout->surrogate_key), "old_from", of_current(plan, layout->valid_from), "old_to",
        of_current(plan, layout->valid_to), "old_number", of_current(plan, layout->version_number), "values",
        classified_values(plan), "source", plan_source(plan), "joins", joins, "matters", matters);
}

Statement *plan_classify(const Plan *plan)
{
    Writer *writer = plan->writer;
    const char *classified = sql_inline(writer, plan_select_classified(plan));
    gboolean in_parallel = plan->scans && sql_has(writer, "classify_in_parallel");
    const char *found = in_parallel ? sql_word(writer, "found_rows") : sql_format(writer, "(%s)", classified);
    Statement *keep = sql_statement(writer, "classify", "classified", found, "remember",
                                    worth_remembering(plan), "new_from", start_of_new_version(plan));
    return in_parallel
        ? statement_append(sql_statement(writer, "classify_in_parallel", "classified", classified), keep)
        : keep;
}
