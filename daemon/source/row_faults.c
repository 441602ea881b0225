#include "source/row_faults.h"

#include "base/names.h"
#include "layout/columns.h"
#include "layout/erased.h"
#include "layout/ranges.h"
#include "layout/reading.h"
#include "layout/times.h"
#include "source/silence.h"
#include "sqlgen/list.h"

const char *is_delete(Writer *writer, const Input *input)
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

const char *too_large(const Layout *layout, const Field *field, const Column *source, const char *value)
{
    SqlList ways = sql_list(layout->writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *holder = FIELD_AT(layout, i);
        if (holder != field && holder->follows != field)
            continue;
        sql_add(ways, too_long_for(layout->writer, source, holder->column, value));
        sql_add(ways, out_of_range(layout->writer, source, holder->column, value));
    }
    return ways.items->len ? sql_any(ways) : NULL;
}

Fault fault_of_refused(const Input *input, const Column *column)
{
    guint position = 0;
    g_ptr_array_find(input->shape->columns, column, &position);
    return column == input->time || column == input->end || column == input->snapshot_at
        ? FAULT_NO_TIME
        : FAULT_REFUSED + position;
}

static void add_fault(SqlList cases, const char *condition, int fault)
{
    if (condition)
        sql_add(cases, sql_piece(cases.writer, "when", condition, sql_number(cases.writer, fault)));
}

static const char *unless(Writer *writer, const char *exception, const char *condition)
{
    return exception && condition
        ? sql_piece(writer, "both", condition, sql_piece(writer, "not_known", exception))
        : condition;
}

static const char *names_the_clock(Writer *writer, const Column *source, const char *value)
{
    return kind_is_text(source->kind) && dialect_piece(writer_dialect(writer), "names_the_clock")
        ? sql_piece(writer, "names_the_clock", value)
        : NULL;
}

static void add_faults_of_field(const Layout *layout, const Input *input, guint position, SqlList cases)
{
    Writer *writer = layout->writer;
    const Field *field = FIELD_AT(layout, position);
    const Column *source = layout_source_of(input, field);
    if (!source)
        return;
    const char *value = raw_column(writer, "r", input, source),
               *silent = holds_placeholder(layout, input, field), *erased = is_erased(layout, field);
    if (field->role == ROLE_KEY || field->column->required)
        add_fault(cases, unless(writer, erased, unless(writer, silent, sql_piece(writer, "is_null", value))),
                  FAULT_COLUMNS + 2 * (int)position);
    add_fault(cases, unless(writer, erased, unless(writer, silent, too_large(layout, field, source, value))),
              kind_is_number(field->column->kind) ? (int)fault_of_refused(input, source)
                                                  : FAULT_COLUMNS + 2 * (int)position + 1);
    if (kind_is_time(field->column->kind))
        add_fault(cases,
                  unless(writer, erased, unless(writer, silent, names_the_clock(writer, source, value))),
                  (int)fault_of_refused(input, source));
}

static void add_faults_of_time(const Layout *layout, const Input *input, const Column *column, SqlList cases)
{
    Writer *writer = layout->writer;
    if (!column)
        return;
    const char *value = raw_column(writer, "r", input, column), *time = plain_time_in(layout, column, value);
    add_fault(cases, names_the_clock(writer, column, value), FAULT_NO_TIME);
    if (column == input->end) {
        add_fault(cases,
                  sql_piece(writer, "both", sql_piece(writer, "is_not_null", value),
                            sql_piece(writer, "is_null", time)),
                  FAULT_NO_TIME);
        return;
    }
    add_fault(cases, sql_piece(writer, column->unit ? "is_null" : "is_no_time", time, value), FAULT_NO_TIME);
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

gboolean values_may_be_bad(const Layout *layout)
{
    const Input *input = INPUT_AT(layout, 0);
    SqlList cases = sql_list(layout->writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        add_faults_of_field(layout, input, i, cases);
    return cases.items->len > 0 || layout->copies.converted || input->remote
        || layout->job->max_future != SPAN_UNLIMITED;
}

const char *fault_of_row(const Layout *layout, const Input *input)
{
    Writer *writer = layout->writer;
    SqlList cases = sql_list(writer);
    sql_add(cases,
            input->remote ? sql_piece(writer, "unfit_key_or_time", sql_name(writer, "scdd_fault")) : NULL);
    for (guint i = 0; i < layout->key_count; i++)
        add_faults_of_field(layout, input, i, cases);
    add_faults_of_time(layout, input, input->time, cases);
    add_faults_of_time(layout, input, input->snapshot_at, cases);
    add_faults_of_time(layout, input, input->end, cases);
    for (guint i = 0; input->source->sequence && i < input->order->len; i++)
        add_fault(cases, sql_piece(writer, "is_null", raw_column(writer, "r", input, input->order->pdata[i])),
                  FAULT_NO_SEQUENCE);
    /* Of a delete, only the key, the time and the order are read. */
    add_fault(cases, is_delete(writer, input), FAULT_NONE);
    sql_add(cases, input->remote ? sql_piece(writer, "unfit_value", sql_name(writer, "scdd_fault")) : NULL);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        add_faults_of_field(layout, input, i, cases);
    return cases.items->len ? sql_piece(writer, "cases", sql_join(cases, " "), "0") : "0";
}
