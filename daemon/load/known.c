#include "load/known.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "layout/reading.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/columns.h"
#include "source/convert.h"
#include "source/row_faults.h"
#include "sqlgen/list.h"

gboolean field_is_compared(const Field *field)
{
    return field->role == ROLE_TRACK || field->role == ROLE_OVERWRITE
        || field->role == ROLE_OVERWRITE_CURRENT;
}

const char *values_agree(const Layout *layout, const Past *past, const char *owner, gboolean tracked,
                         gboolean overwritten)
{
    SqlList terms = sql_list(layout->writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field_is_compared(field) || !(field->role == ROLE_TRACK ? tracked : overwritten))
            continue;
        const char *held = owner ? target_column(layout, owner, field->column)
                                 : memory_column(layout, past, field->column, FALSE);
        const char *staged = work_column(layout->writer, "s", field->column);
        SqlList ways = sql_list(layout->writer);
        sql_add(ways, is_silent_on(layout, "s", field));
        sql_add(ways,
                owner && !field->absent ? same_as_stored(layout->writer, field->column, held, staged)
                                        : same_value(layout->writer, field->column, held, staged));
        sql_add(terms, sql_any(ways));
    }
    return sql_all(terms);
}

const char *fills_nothing(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        Micros until = fills_until(&past->state.target, field);
        if (until != MICROS_MIN)
            sql_add(terms,
                    sql_piece(writer, "fills_nothing", target_column(layout, "d", field->column),
                              work_column(writer, "s", field->column), time_literal(layout, until)));
    }
    return terms.items->len ? sql_all(terms) : NULL;
}

const char *adds_no_word(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; layout->partial && i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (!field->silence || layout->feed == FEED_DATED
            || (field->role != ROLE_CARRY && field->role != ROLE_FIXED))
            continue;
        const char *held = target_column(layout, "d", field->column);
        SqlList ways = sql_list(writer);
        sql_add(ways, is_silent_on(layout, "s", field));
        sql_add(ways,
                field->role == ROLE_FIXED
                    ? sql_piece(writer, "is_not_null", held)
                    : same_value(writer, field->column, held, work_column(writer, "s", field->column)));
        sql_add(terms, sql_any(ways));
    }
    if (terms.items->len && past->memory)
        sql_add(terms, sql_piece(writer, "key_is_not_remembered", keys_equal(layout, "m", "s")));
    return terms.items->len ? sql_all(terms) : NULL;
}

const char *row_tick(const Layout *layout)
{
    const Column *time = INPUT_AT(layout, 0)->time;
    if (layout->inputs->len > 1)
        return unless_zero_date(layout->writer, "s.happened",
                                cut_time(layout->writer, "s.happened", layout->tick));
    return time ? tick_in(layout, time, "s.happened") : writer_value(layout->writer, "run_tick");
}

const char *is_row(const Layout *layout)
{
    return layout_has_deletes(layout) ? sql_piece(layout->writer, "equal", "s.is_delete", "0") : NULL;
}

const char *in_only_pass(const Layout *layout, const char *owner)
{
    return layout->second_pass
        ? sql_piece(layout->writer, "is_null", order_column(layout->writer, owner, layout->second_pass))
        : sql_word(layout->writer, "always");
}

const char *has_version(const Layout *layout)
{
    const Column *key = FIELD_AT(layout, 0)->column;
    /* Not IS NOT NULL, which MySQL's zero date fails. */
    return sql_piece(layout->writer, "equal", sql_member(layout->writer, "d", key->name),
                     work_column(layout->writer, "s", key));
}

const char *shown_by_current(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    if (past->target_is_empty || (layout->feed == FEED_DATED && layout->plain) || layout_is_sequenced(layout))
        return sql_word(writer, "never");
    SqlList terms = sql_list(writer);
    const char *start = writer_value(writer, "d_start");
    SqlList times = sql_list(writer);
    if (!layout_is_ordered(layout))
        sql_add(times,
                sql_piece(writer, "both", sql_piece(writer, "equal", "s.happened", start),
                          in_only_pass(layout, "s")));
    if (past->state.target.taken_over != MICROS_MIN)
        sql_add(times,
                sql_piece(writer, "before_final", "s.happened", start,
                          time_literal(layout, past->state.target.taken_over)));
    /* The values come first, since a time may have to be parsed. */
    sql_add(terms, values_agree(layout, past, "d", TRUE, TRUE));
    sql_add(terms, layout->feed == FEED_DATED ? sql_any(times) : has_version(layout));
    sql_add(terms, is_row(layout));
    sql_add(terms, version_is_real(layout));
    sql_add(terms, fills_nothing(layout, past));
    sql_add(terms, adds_no_word(layout, past));
    /* A row that has a version's key and start can be bad only in its values. This runs for every row. */
    gboolean has_times = INPUT_AT(layout, 0)->time || INPUT_AT(layout, 0)->snapshot_at;
    if ((has_times && layout->feed != FEED_DATED) || values_may_be_bad(layout))
        sql_add(terms, sql_piece(writer, "equal", "s.fault", "0"));
    return sql_all(terms);
}

const char *differs_as_written(const Layout *layout, const char *rows)
{
    Writer *writer = layout->writer;
    const Input *input = INPUT_AT(layout, 0);
    SqlList key = sql_list(writer), same = sql_list(writer);
    if (input->time)
        sql_add(same,
                sql_piece(writer, "equal", writer_value(writer, "d_from"),
                          raw_column(writer, "r", input, input->time)));
    /* An offset moves a row's time to the job's zone, but not a version's. */
    if (input->time && layout->shifts_zone)
        sql_add(same, sql_piece(writer, "lacks_offset", raw_column(writer, "r", input, input->time)));
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const Column *source = layout_source_of(input, field);
        const char *held = target_column(layout, "d", field->column),
                   *value = source ? raw_column(writer, "r", input, source) : NULL;
        if (field->role == ROLE_KEY)
            sql_add(key, sql_piece(writer, "equal", held, value));
        else if (field_is_compared(field))
            sql_add(same, same_value(writer, field->column, held, value));
        else if (source && field->column->required)
            sql_add(same, sql_piece(writer, "is_not_null", value));
    }
    /* A new key meets a version of NULLs, which must not pass for the same values. */
    if (!input->time)
        sql_add(same, key.items->pdata[0]);
    sql_add(same, version_is_real(layout));
    sql_add(key, is_of_member(layout, "d"));
    return sql_piece(writer, "differs_as_written", rows, sql_all(key), sql_all(same));
}

const char *rows_not_shown(const Layout *layout, gboolean sorted)
{
    const Input *input = INPUT_AT(layout, 0);
    return sql_format(
        layout->writer, "(%s)",
        converted_from(layout, input, differs_as_written(layout, rows_to_convert(layout, input, sorted))));
}

const char *row_is_not_after(const Layout *layout, Micros time)
{
    return time == MICROS_MAX
        ? NULL
        : sql_piece(layout->writer, "at_least", time_literal(layout, time), "s.happened");
}

const char *shown_by_closed(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(layout, "v", "s"));
    sql_add(terms,
            sql_piece(writer, "equal", target_column(layout, "v", layout->valid_from),
                      stored_start(layout, "s.happened")));
    sql_add(terms, sql_piece(writer, "equal", "s.happened", row_tick(layout)));
    sql_add(terms, sql_piece(writer, "not", version_is_open(layout, "v")));
    sql_add(terms, sql_piece(writer, "less", "s.happened", version_end(layout, "v")));
    sql_add(terms, is_row(layout));
    sql_add(terms, version_is_live(layout, "v"));
    sql_add(terms, values_agree(layout, NULL, "v", TRUE, TRUE));
    sql_add(terms, in_only_pass(layout, "s"));
    if (values_may_be_bad(layout))
        sql_add(terms, sql_piece(writer, "equal", "s.fault", "0"));
    return sql_all(terms);
}

static const char *note_comparison(const Layout *layout, const Note *note)
{
    if (note->kind == NOTE_SILENCE)
        return "equal";
    return note->column == indexed_order(layout)
        ? "found_order"
        : sql_for_kind(layout->writer, "same_order", note->column->kind);
}

const char *join_memory(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, keys_equal(layout, "m", "s"));
    /* A later run's partial row may lie over this one. */
    sql_add(terms, layout->partial ? sql_piece(writer, "is_uncovered", keys_equal(layout, "o", "m")) : NULL);
    for (guint i = 0; i < layout->notes->len && NOTE_AT(layout, i)->kind != NOTE_INFERRED; i++) {
        const Column *column = NOTE_AT(layout, i)->column;
        sql_add(terms,
                sql_piece(writer, note_comparison(layout, NOTE_AT(layout, i)),
                          memory_column(layout, past, column, TRUE), order_column(writer, "s", column)));
    }
    /* MySQL hashes no join with that subquery, so it must be free to use the index. */
    const char *scan = layout->partial ? "" : writer_value(writer, "scan");
    return sql_inline(writer,
                      sql_statement(writer, "join_memory", "scan", scan, "same_key_and_order", sql_all(terms),
                                    "same_values", values_agree(layout, past, NULL, TRUE, TRUE)));
}
