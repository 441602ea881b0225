#include "source/convert.h"

#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/erased.h"
#include "layout/reading.h"
#include "layout/times.h"
#include "layout/zone.h"
#include "source/relation.h"
#include "source/row_faults.h"
#include "source/silence.h"
#include "store/work.h"

static const char *time_of(const Layout *layout, const Input *input, const Column *column)
{
    return column ? time_in(layout, column, raw_column(layout->writer, "r", input, column))
                  : sql_piece(layout->writer, "null_as", writer_value(layout->writer, "work_time"));
}

/* A text with an offset is an instant, which goes into a column without a zone on the job's wall clock. */
static const char *in_type_of(const Layout *layout, const Column *source, const Column *target,
                              const char *value)
{
    Writer *writer = layout->writer;
    const Dialect *dialect = writer_dialect(writer);
    const char *converted = for_kind(writer, "convert", target, value);
    if (!kind_is_text(source->kind) || !kind_is_time(target->kind) || !dialect_piece(dialect, "has_offset"))
        return converted;
    if (target->kind == KIND_DATE)
        return sql_piece(writer, "text_as_date", value, converted);
    if (!dialect_can(dialect, "reads_offsets_as_utc"))
        return sql_piece(writer, "choose", sql_piece(writer, "has_offset", value),
                         for_kind(writer, "convert", target, sql_piece(writer, "text_as_instant", value)),
                         converted);
    Column text = {.kind = KIND_TEXT, .type = source->type};
    const char *time = plain_time_in(layout, &text, value);
    return target->kind == KIND_ZONED ? shift_zone(layout, time, value, TRUE) : time;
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
    sql_add(unread, too_large(layout, field, source, value));
    sql_add(unread, holds_placeholder(layout, input, field));
    if (!compares_as_is(writer, source, field->column)) {
        value = in_type_of(layout, source, field->column, value);
        sql_add(unread, field->role == ROLE_KEY ? NULL : is_delete(writer, input));
    }
    const char *erased = is_erased(layout, field);
    sql_add(unread, erased);
    value = unread.items->len ? sql_piece(writer, "choose", sql_any(unread), sql_word(writer, "null"), value)
                              : value;
    return erased ? sql_piece(writer, "choose", erased, erased_value(layout, "r", field), value) : value;
}

static const char *start_of_interval(const Layout *layout, const Input *input)
{
    Moment start = layout->job->target.valid_from.first;
    if (input->time || layout->feed != FEED_INTERVALS)
        return time_of(layout, input, input->time);
    if (!start.set)
        moment_parse("1900-01-01", &start);
    return time_literal(layout, layout_time(layout, start));
}

/* NULL is open, and so is an end that the source or the target would read as open. */
static const char *end_of_interval(const Layout *layout, const Input *input)
{
    Writer *writer = layout->writer;
    const char *end = time_of(layout, input, input->end);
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

/* A delete speaks of every column that its feed has. */
static const char *silence_of_row(const Layout *layout, const Input *input, const Field *field)
{
    Writer *writer = layout->writer;
    if (!layout_source_of(input, field))
        return "1";
    const char *silent = holds_placeholder(layout, input, field), *deleted = is_delete(writer, input);
    if (!silent)
        return "0";
    silent = sql_piece(writer, "choose", silent, "1", "0");
    return deleted ? sql_piece(writer, "choose", deleted, "0", silent) : silent;
}

static const char *note_of_row(const Layout *layout, const Input *input, const Note *note)
{
    Writer *writer = layout->writer;
    switch (note->kind) {
    case NOTE_SECOND_PASS:
        return time_in_second_pass(layout, input->time, raw_column(writer, "r", input, input->time));
    case NOTE_FEED:
        return sql_text(writer, input->feed);
    case NOTE_SILENCE:
        return silence_of_row(layout, input, note->field);
    default:
        return note->input == input ? raw_column(writer, "r", input, note->source)
                                    : null_like(writer, note->column);
    }
}

/* The rows, each with the marks and values of its key if that was erased. */
static const char *with_erasures(const Layout *layout, const Input *input)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer), key = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (i < layout->key_count)
            sql_add(key,
                    sql_piece(writer, "equal", work_column(writer, "e", field->column),
                              converted_value(layout, input, field)));
        if (!may_be_erased(layout, field))
            continue;
        sql_add(values, sql_member(writer, "e", erased_mark(writer, field->column)));
        sql_add(values, erased_value(layout, "e", field));
    }
    return values.items->len ? sql_piece(writer, "with_erasures", unconverted_rows(layout, input),
                                         sql_commas(values), sql_all(key))
                             : unconverted_rows(layout, input);
}

static const char *convert(const Layout *layout, const Input *input, const char *relation,
                           const char *condition)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        sql_add(values,
                sql_piece(writer, "as", converted_value(layout, input, field),
                          work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values,
                sql_piece(writer, "as", note_of_row(layout, input, NOTE_AT(layout, i)),
                          order_column(writer, NULL, NOTE_AT(layout, i)->column)));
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
                                    time_of(layout, input, input->snapshot_at), "values", sql_commas(values),
                                    "relation", relation, "filter", sql_all(filter)));
}

const char *converted_rows(const Layout *layout, const Input *input, const char *condition)
{
    return convert(layout, input, with_erasures(layout, input), condition);
}

const char *rows_to_convert(const Layout *layout, const Input *input, gboolean sorted)
{
    Writer *writer = layout->writer;
    const char *rows = with_erasures(layout, input);
    SqlList key = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(key, raw_column(writer, NULL, input, layout_source_of(input, FIELD_AT(layout, i))));
    return sorted ? sql_piece(writer, "sorted_by", rows, sql_commas(key)) : rows;
}

const char *converted_from(const Layout *layout, const Input *input, const char *rows)
{
    return convert(layout, input, rows, NULL);
}

Statement *copy_converted(const Layout *layout, const Input *input, const char *query)
{
    Writer *writer = layout->writer;
    if (layout->feed != FEED_INTERVALS)
        return sql_statement(writer, "copy_converted", "source", query);
    return sql_statement(writer, "read_intervals", "source", query, "part", sql_number(writer, input->part),
                         "tick", cut_time(writer, "w.happened", layout->tick));
}

gboolean list_raw_rows(const Dimension *dim, const Input *input, const char *as_raw, const char *as_converted,
                       gint64 *count, GError **error)
{
    const char *rows = converted_rows(dim->layout, input, as_raw);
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
    gboolean intervals = layout->feed == FEED_INTERVALS;
    if (!intervals && !layout->copies.converted)
        return TRUE;
    if ((layout->copies.raw && !work_begin(dim, WORK_RAW, error))
        || !work_begin(dim, intervals ? WORK_ROWS : WORK_STAGED, error))
        return FALSE;
    for (guint i = 0; i < layout->inputs->len; i++)
        if (!session_do(
                dim->session,
                copy_converted(layout, INPUT_AT(layout, i),
                               converted_rows(layout, INPUT_AT(layout, i), sql_word(dim->writer, "never"))),
                error))
            return session_blame_job(dim->session, "the source's types do not fit the target's", error);
    return TRUE;
}

Statement *keys_as_written(const Layout *layout, const Input *input, const char *condition)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *source = layout_source_of(input, FIELD_AT(layout, i));
        sql_add(values, for_kind(writer, "shown", source, raw_column(writer, "r", input, source)));
    }
    return sql_statement(writer, "name_source_keys", "values", sql_commas(values), "relation",
                         unconverted_rows(layout, input), "filter", condition, "most", "100");
}
