/* From a source's rows to rows in the target's terms: its types, a time, and a fault if the row is bad. */
#include "base/names.h"
#include "plan/terms.h"

/* Whether the source's values compare with the target's as they will once they are stored there. */
static gboolean compares_as_is(const Writer *writer, const Column *source, const Column *target)
{
    if (g_strcmp0(source->collation, target->collation) != 0 || source->kind != target->kind
        || !*source->type != !*target->type)
        return FALSE;
    if (g_ascii_strcasecmp(source->type, target->type) == 0 || source->kind == KIND_TEXT
        || source->kind == KIND_INTEGER)
        return TRUE;
    gboolean has_digits =
        source->kind == KIND_TIMESTAMP || (source->kind == KIND_DECIMAL && strchr(source->type, '('));
    return has_digits
        && (source->digits <= target->digits || dialect_can(writer_dialect(writer), "loose_types"));
}

gboolean plan_converts(const Layout *layout, const Input *input)
{
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const Column *source = layout_source_of(input, field);
        if (source && !compares_as_is(layout->writer, source, field->column))
            return TRUE;
    }
    return FALSE;
}

static const char *is_delete(Writer *writer, const Input *input)
{
    if (!input->deleted_when)
        return NULL;
    const char *value = raw_column(writer, "r", input, input->deleted_when);
    SqlList literals = sql_list(writer);
    for (guint i = 0; i < names_count(input->source->deleted_when.values); i++)
        sql_add(literals, literal_for(writer, input->deleted_when, input->source->deleted_when.values[i]));
    return literals.items->len ? sql_piece(writer, "among", value, sql_commas(literals))
                               : sql_piece(writer, "is_not_null", value);
}

static const char *too_long_for(Writer *writer, const Column *source, const Column *target, const char *value)
{
    gboolean measured_alike = source->length_in_bytes == target->length_in_bytes;
    /* No character takes more than four bytes. */
    gint64 longest = source->length * (measured_alike || source->length_in_bytes ? 1 : 4);
    if (!target->length || (longest && longest <= target->length))
        return NULL;
    const char *text = kind_is_text(source->kind) || target->kind == KIND_BINARY
        ? value
        : sql_piece(writer, "as_text", value);
    const char *measure = target->length_in_bytes ? "bytes_in" : sql_for_kind(writer, "length", target->kind);
    return sql_piece(writer, "less", sql_number(writer, target->length), sql_piece(writer, measure, text));
}

/* The value must also fit the columns that follow its own. */
static const char *too_long(const Plan *plan, const Field *field, const Column *source, const char *value)
{
    SqlList ways = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *holder = FIELD_AT(plan->layout, i);
        if (holder == field || holder->follows == field)
            sql_add(ways, too_long_for(plan->writer, source, holder->column, value));
    }
    return ways.items->len ? sql_any(ways) : NULL;
}

static void add_fault(SqlList cases, const char *condition, int fault)
{
    if (condition)
        sql_add(cases, sql_piece(cases.writer, "when", condition, sql_number(cases.writer, fault)));
}

static void add_faults_of_field(const Plan *plan, const Input *input, guint position, SqlList cases)
{
    const Field *field = FIELD_AT(plan->layout, position);
    const Column *source = layout_source_of(input, field);
    if (!source)
        return;
    const char *value = raw_column(plan->writer, "r", input, source);
    if (field->role == ROLE_KEY || field->column->required)
        add_fault(cases, sql_piece(plan->writer, "is_null", value), FAULT_COLUMNS + 2 * (int)position);
    add_fault(cases, too_long(plan, field, source, value), FAULT_COLUMNS + 2 * (int)position + 1);
}

static const char *time_in(const Plan *plan, const Input *input, const Column *column)
{
    if (!column)
        return sql_piece(plan->writer, "null_as", writer_value(plan->writer, "work_time"));
    const char *value = raw_column(plan->writer, "r", input, column), *time = read_time(plan, column, value);
    /* A text may end in an offset, and has then been read as UTC. */
    return dialect_can(writer_dialect(plan->writer), "times_are_text") ? shift_zone(plan, time, value, FALSE)
                                                                       : time;
}

static void add_faults_of_time(const Plan *plan, const Input *input, const Column *column, SqlList cases)
{
    Writer *writer = plan->writer;
    if (!column)
        return;
    const char *value = raw_column(writer, "r", input, column), *time = time_in(plan, input, column);
    const char *unreadable = sql_piece(writer, "is_no_time", time, value);
    if (column == input->end) {
        add_fault(cases,
                  sql_piece(writer, "both", sql_piece(writer, "is_not_null", value),
                            sql_piece(writer, "is_null", time)),
                  FAULT_NO_TIME);
        return;
    }
    add_fault(cases, unreadable, FAULT_NO_TIME);
    Moment open = plan->layout->job->target.valid_to.open;
    if (open.set)
        add_fault(cases,
                  sql_piece(writer, "at_least", time, time_literal(plan, layout_time(plan->layout, open))),
                  FAULT_PAST_OPEN);
}

gboolean values_may_be_bad(const Plan *plan, const Input *input)
{
    SqlList cases = sql_list(plan->writer);
    for (guint i = plan->layout->key_count; i < plan->layout->fields->len; i++)
        add_faults_of_field(plan, input, i, cases);
    return cases.items->len > 0;
}

static const char *fault_of_row(const Plan *plan, const Input *input)
{
    SqlList cases = sql_list(plan->writer);
    for (guint i = 0; i < plan->layout->key_count; i++)
        add_faults_of_field(plan, input, i, cases);
    add_faults_of_time(plan, input, input->time, cases);
    add_faults_of_time(plan, input, input->snapshot_at, cases);
    add_faults_of_time(plan, input, input->end, cases);
    /* Of a delete, only the key, the time and the order are read. */
    add_fault(cases, is_delete(plan->writer, input), FAULT_NONE);
    for (guint i = plan->layout->key_count; i < plan->layout->fields->len; i++)
        add_faults_of_field(plan, input, i, cases);
    return cases.items->len ? sql_piece(plan->writer, "cases", sql_join(cases, " "), "0") : "0";
}

static const char *converted_value(const Plan *plan, const Input *input, const Field *field)
{
    Writer *writer = plan->writer;
    const Column *source = layout_source_of(input, field);
    if (!source)
        return null_like(writer, field->column);
    const char *value = raw_column(writer, "r", input, source);
    SqlList unread = sql_list(writer);
    sql_add(unread, too_long(plan, field, source, value));
    if (!compares_as_is(writer, source, field->column)) {
        value = for_kind(writer, "convert", field->column, value);
        sql_add(unread, field->role == ROLE_KEY ? NULL : is_delete(writer, input));
    }
    return unread.items->len ? sql_piece(writer, "choose", sql_any(unread), sql_word(writer, "null"), value)
                             : value;
}

static const char *start_of_interval(const Plan *plan, const Input *input)
{
    Moment start = plan->layout->job->target.valid_from.first;
    if (input->time || plan->layout->feed != FEED_INTERVALS)
        return time_in(plan, input, input->time);
    if (!start.set)
        moment_parse("1900-01-01", &start);
    return time_literal(plan, layout_time(plan->layout, start));
}

/* NULL is open, and so is an end that the source or the target would read as open. */
static const char *end_of_interval(const Plan *plan, const Input *input)
{
    Writer *writer = plan->writer;
    const char *end = time_in(plan, input, input->end);
    if (!input->end)
        return end;
    Moment opens[] = {input->source->ends_at.open, plan->layout->job->target.valid_to.open, {0}};
    moment_parse("9999-12-31", &opens[2]);
    Micros open = MICROS_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(opens); i++)
        open = opens[i].set ? MIN(open, layout_time(plan->layout, opens[i])) : open;
    GTimeSpan unit = tick_of_column(writer, input->end);
    const char *after =
        input->source->ends_at.inclusive ? shift_time(writer, cut_time(writer, end, unit), unit) : end;
    return sql_piece(writer, "choose", sql_piece(writer, "less", end, time_literal(plan, open)), after,
                     sql_word(writer, "null"));
}

static const char *unconverted_rows(const Plan *plan, const Input *input)
{
    return plan->copies_raw ? writer_value(plan->writer, "raw") : source_relation(plan->writer, input);
}

static const char *converted_rows(const Plan *plan, const Input *input)
{
    Writer *writer = plan->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < plan->layout->fields->len; i++) {
        const Field *field = FIELD_AT(plan->layout, i);
        sql_add(values,
                sql_piece(writer, "as", converted_value(plan, input, field),
                          work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < input->order->len; i++) {
        const Column *column = input->order->pdata[i];
        const char *value = raw_column(writer, "r", input, column);
        sql_add(values, sql_piece(writer, "as", value, order_column(writer, NULL, column)));
    }
    const char *deleted = is_delete(writer, input);
    const char *filter = plan->copies_raw
        ? sql_piece(writer, "equal", "r.part", sql_number(writer, input->part))
        : sql_word(writer, plan->reads_nothing ? "never" : "always");
    return sql_inline(writer,
                      sql_statement(writer, "source_rows", "source_row", plan->copies_raw ? "r.n" : "0",
                                    "fault", fault_of_row(plan, input), "is_delete",
                                    deleted ? sql_piece(writer, "choose", deleted, "1", "0") : "0",
                                    "happened", start_of_interval(plan, input), "ends",
                                    end_of_interval(plan, input), "snapshot_at",
                                    time_in(plan, input, input->snapshot_at), "values", sql_commas(values),
                                    "relation", unconverted_rows(plan, input), "filter", filter));
}

Statement *plan_copy_converted(const Plan *plan, const Input *input)
{
    Writer *writer = plan->writer;
    if (plan->layout->feed != FEED_INTERVALS)
        return sql_statement(writer, "copy_converted", "source", converted_rows(plan, input));
    return sql_statement(writer, "read_intervals", "source", converted_rows(plan, input), "part",
                         sql_number(writer, input->part), "tick",
                         cut_time(writer, "w.happened", plan->layout->tick));
}

const char *plan_source(const Plan *plan)
{
    Writer *writer = plan->writer;
    if (!plan->copies_converted)
        return sql_format(writer, "(%s)", converted_rows(plan, INPUT_AT(plan->layout, 0)));
    if (!plan->snapshot)
        return writer_value(writer, "staged");
    return sql_format(writer, "(%s)",
                      sql_inline(writer, sql_statement(writer, "one_snapshot", "snapshot", plan->snapshot)));
}

/* Rows are counted without converting them. */
Statement *plan_count_source(const Plan *plan)
{
    const char *rows =
        plan->copies_converted ? plan_source(plan) : unconverted_rows(plan, INPUT_AT(plan->layout, 0));
    return sql_statement(plan->writer, "count_rows", "table", rows);
}
