#include "source/convert.h"

#include "base/names.h"
#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/times.h"
#include "layout/zone.h"
#include "source/relation.h"
#include "store/work.h"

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
static const char *too_long(const Layout *layout, const Field *field, const Column *source, const char *value)
{
    SqlList ways = sql_list(layout->writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *holder = FIELD_AT(layout, i);
        if (holder == field || holder->follows == field)
            sql_add(ways, too_long_for(layout->writer, source, holder->column, value));
    }
    return ways.items->len ? sql_any(ways) : NULL;
}

static void add_fault(SqlList cases, const char *condition, int fault)
{
    if (condition)
        sql_add(cases, sql_piece(cases.writer, "when", condition, sql_number(cases.writer, fault)));
}

static void add_faults_of_field(const Layout *layout, const Input *input, guint position, SqlList cases)
{
    const Field *field = FIELD_AT(layout, position);
    const Column *source = layout_source_of(input, field);
    if (!source)
        return;
    const char *value = raw_column(layout->writer, "r", input, source);
    if (field->role == ROLE_KEY || field->column->required)
        add_fault(cases, sql_piece(layout->writer, "is_null", value), FAULT_COLUMNS + 2 * (int)position);
    add_fault(cases, too_long(layout, field, source, value), FAULT_COLUMNS + 2 * (int)position + 1);
}

/* The column's time in the run's type, whichever pass of a repeated hour it is in. */
static const char *plain_time_in(const Layout *layout, const Input *input, const Column *column)
{
    const char *value = raw_column(layout->writer, "r", input, column),
               *time = read_time(layout, column, value);
    /* A text may end in an offset, and has then been read as UTC. */
    return dialect_can(writer_dialect(layout->writer), "times_are_text")
        ? shift_zone(layout, time, value, FALSE)
        : time;
}

static const char *time_in(const Layout *layout, const Input *input, const Column *column)
{
    if (!column)
        return sql_piece(layout->writer, "null_as", writer_value(layout->writer, "work_time"));
    const char *value = raw_column(layout->writer, "r", input, column),
               *time = plain_time_in(layout, input, column);
    const char *hours_end = end_of_repeated_hour(layout, column, value);
    return hours_end ? sql_piece(layout->writer, "first_of", hours_end, time)
                     : in_first_pass(layout, column, value, time);
}

static const char *time_in_second_pass(const Layout *layout, const Input *input)
{
    Writer *writer = layout->writer;
    const char *hours_end =
        end_of_repeated_hour(layout, input->time, raw_column(writer, "r", input, input->time));
    return sql_piece(writer, "choose", sql_piece(writer, "is_not_null", hours_end),
                     plain_time_in(layout, input, input->time), sql_word(writer, "null"));
}

static void add_faults_of_time(const Layout *layout, const Input *input, const Column *column, SqlList cases)
{
    Writer *writer = layout->writer;
    if (!column)
        return;
    const char *value = raw_column(writer, "r", input, column), *time = plain_time_in(layout, input, column);
    const char *unreadable = sql_piece(writer, "is_no_time", time, value);
    if (column == input->end) {
        add_fault(cases,
                  sql_piece(writer, "both", sql_piece(writer, "is_not_null", value),
                            sql_piece(writer, "is_null", time)),
                  FAULT_NO_TIME);
        return;
    }
    add_fault(cases, unreadable, FAULT_NO_TIME);
    Moment open = layout->job->target.valid_to.open;
    if (open.set)
        add_fault(cases, sql_piece(writer, "at_least", time, time_literal(layout, layout_time(layout, open))),
                  FAULT_PAST_OPEN);
    if (column != input->time)
        return;
    if (layout->job->max_future != SPAN_UNLIMITED)
        add_fault(cases,
                  sql_piece(writer, "less",
                            time_literal(layout, MIN(layout->run_at + layout->job->max_future, LAST_MOMENT)),
                            time),
                  FAULT_FUTURE);
    /* An inclusive end lies a tick before the delete. */
    if (layout->job->target.valid_to.inclusive && !layout->plain && input->deleted_when)
        add_fault(cases,
                  sql_piece(writer, "both", is_delete(writer, input),
                            sql_piece(writer, "less", time, time_literal(layout, FIRST_DAY + layout->tick))),
                  FAULT_FIRST_TICK);
}

gboolean values_may_be_bad(const Layout *layout, const Input *input)
{
    SqlList cases = sql_list(layout->writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        add_faults_of_field(layout, input, i, cases);
    return cases.items->len > 0 || input->remote || layout->job->max_future != SPAN_UNLIMITED;
}

static const char *fault_of_row(const Layout *layout, const Input *input)
{
    SqlList cases = sql_list(layout->writer);
    sql_add(cases,
            input->remote
                ? sql_piece(layout->writer, "unfit_key_or_time", sql_name(layout->writer, "scdd_fault"))
                : NULL);
    for (guint i = 0; i < layout->key_count; i++)
        add_faults_of_field(layout, input, i, cases);
    add_faults_of_time(layout, input, input->time, cases);
    add_faults_of_time(layout, input, input->snapshot_at, cases);
    add_faults_of_time(layout, input, input->end, cases);
    /* Of a delete, only the key, the time and the order are read. */
    add_fault(cases, is_delete(layout->writer, input), FAULT_NONE);
    sql_add(cases,
            input->remote ? sql_piece(layout->writer, "unfit_value", sql_name(layout->writer, "scdd_fault"))
                          : NULL);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        add_faults_of_field(layout, input, i, cases);
    return cases.items->len ? sql_piece(layout->writer, "cases", sql_join(cases, " "), "0") : "0";
}

static const char *converted_value(const Layout *layout, const Input *input, const Field *field)
{
    Writer *writer = layout->writer;
    const Column *source = layout_source_of(input, field);
    if (!source)
        return null_like(writer, field->column);
    const char *value = raw_column(writer, "r", input, source);
    if (source->holds_utc && (field->column->kind != KIND_ZONED || !layout->shifts_zone))
        value = shift_by_offsets(layout, value, value, FALSE);
    SqlList unread = sql_list(writer);
    sql_add(unread, too_long(layout, field, source, value));
    if (!compares_as_is(writer, source, field->column)) {
        value = for_kind(writer, "convert", field->column, value);
        sql_add(unread, field->role == ROLE_KEY ? NULL : is_delete(writer, input));
    }
    return unread.items->len ? sql_piece(writer, "choose", sql_any(unread), sql_word(writer, "null"), value)
                             : value;
}

static const char *start_of_interval(const Layout *layout, const Input *input)
{
    Moment start = layout->job->target.valid_from.first;
    if (input->time || layout->feed != FEED_INTERVALS)
        return time_in(layout, input, input->time);
    if (!start.set)
        moment_parse("1900-01-01", &start);
    return time_literal(layout, layout_time(layout, start));
}

/* NULL is open, and so is an end that the source or the target would read as open. */
static const char *end_of_interval(const Layout *layout, const Input *input)
{
    Writer *writer = layout->writer;
    const char *end = time_in(layout, input, input->end);
    if (!input->end)
        return end;
    Moment opens[] = {input->source->ends_at.open, layout->job->target.valid_to.open, {0}};
    moment_parse("9999-12-31", &opens[2]);
    Micros open = MICROS_MAX;
    for (size_t i = 0; i < G_N_ELEMENTS(opens); i++)
        open = opens[i].set ? MIN(open, layout_time(layout, opens[i])) : open;
    GTimeSpan unit = tick_of_column(writer, input->end);
    const char *after =
        input->source->ends_at.inclusive ? shift_time(writer, cut_time(writer, end, unit), unit) : end;
    return sql_piece(writer, "choose", sql_piece(writer, "less", end, time_literal(layout, open)), after,
                     sql_word(writer, "null"));
}

const char *unconverted_rows(const Layout *layout, const Input *input)
{
    return layout->copies.raw ? writer_value(layout->writer, "raw") : source_relation(layout->writer, input);
}

const char *converted_rows(const Layout *layout, const Input *input, const char *condition)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        sql_add(values,
                sql_piece(writer, "as", converted_value(layout, input, field),
                          work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < layout->order->len; i++) {
        const Column *column = layout->order->pdata[i];
        const char *value = column == layout->second_pass ? time_in_second_pass(layout, input)
                                                          : raw_column(writer, "r", input, column);
        sql_add(values, sql_piece(writer, "as", value, order_column(writer, NULL, column)));
    }
    const char *deleted = is_delete(writer, input);
    SqlList filter = sql_list(writer);
    sql_add(filter,
            layout->copies.raw ? sql_piece(writer, "equal", "r.part", sql_number(writer, input->part))
                               : NULL);
    sql_add(filter, condition);
    return sql_inline(writer,
                      sql_statement(writer, "source_rows", "source_row", layout->copies.raw ? "r.n" : "0",
                                    "fault", fault_of_row(layout, input), "is_delete",
                                    deleted ? sql_piece(writer, "choose", deleted, "1", "0") : "0",
                                    "happened", start_of_interval(layout, input), "ends",
                                    end_of_interval(layout, input), "snapshot_at",
                                    time_in(layout, input, input->snapshot_at), "values", sql_commas(values),
                                    "relation", unconverted_rows(layout, input), "filter", sql_all(filter)));
}

Statement *copy_converted(const Layout *layout, const Input *input, const char *condition)
{
    Writer *writer = layout->writer;
    if (layout->feed != FEED_INTERVALS)
        return sql_statement(writer, "copy_converted", "source", converted_rows(layout, input, condition));
    return sql_statement(writer, "read_intervals", "source", converted_rows(layout, input, condition), "part",
                         sql_number(writer, input->part), "tick",
                         cut_time(writer, "w.happened", layout->tick));
}

gboolean list_raw_rows(const Dimension *dim, const char *as_raw, const char *as_converted, gint64 *count,
                       GError **error)
{
    const char *rows = converted_rows(dim->layout, INPUT_AT(dim->layout, 0), as_raw);
    return work_begin(dim, WORK_NUMBERS, error)
        && session_write(
               dim->session,
               sql_statement(dim->writer, "list_raw_rows", "source", rows, "condition", as_converted), count,
               error)
        && work_analyze(dim, WORK_NUMBERS, *count, error);
}

gboolean check_conversions(const Dimension *dim, GError **error)
{
    const Layout *layout = dim->layout;
    gboolean intervals = !dim->job->source;
    if (!intervals && !layout->copies.converted)
        return TRUE;
    if ((layout->copies.raw && !work_begin(dim, WORK_RAW, error))
        || !work_begin(dim, intervals ? WORK_ROWS : WORK_STAGED, error))
        return FALSE;
    for (guint i = 0; i < layout->inputs->len; i++)
        if (!session_do(dim->session,
                        copy_converted(layout, INPUT_AT(layout, i), sql_word(dim->writer, "never")), error))
            return session_blame_job(dim->session, "the source's types do not fit the target's", error);
    return TRUE;
}
