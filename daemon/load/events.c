#include "load/events.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "sqlgen/list.h"
#include "store/work.h"

static const char *flagged(const Layout *layout)
{
    const FlagColumn *flag = &layout->current;
    if (!flag->column)
        return sql_number(layout->writer, FLAGGED_UNKNOWN);
    return sql_piece(layout->writer, "flagged", target_column(layout, "d", flag->column), flag->yes,
                     flag->no);
}

static Statement *fetch_versions(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(values, target_column(layout, "d", FIELD_AT(layout, i)->column));
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values,
                NOTE_AT(layout, i)->kind == NOTE_INFERRED ? sql_piece(
                    writer, "choose",
                    sql_piece(writer, "equal", target_column(layout, "d", layout->inferred.column),
                              layout->inferred.yes),
                    "1", "0")
                                                          : null_like(writer, NOTE_AT(layout, i)->column));
    return sql_statement(
        writer, "fetch_versions", "tick", tick_of(layout, layout->valid_from, version_start(layout, "d")),
        "end", version_end(layout, "d"), "is_delete", version_is_tombstone(layout), "flagged",
        flagged(layout), "number", target_column(layout, "d", layout->version_number), "values",
        sql_commas(values), "same_key", target_key_equals(layout, "d", "k"), "wanted",
        layout->plain ? writer_value(writer, "d_is_open") : sql_word(writer, "always"));
}

static Statement *fetch_memory(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(values, memory_column(layout, past, FIELD_AT(layout, i)->column, FALSE));
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, memory_column(layout, past, NOTE_AT(layout, i)->column, TRUE));
    return sql_statement(writer, "fetch_memory", "tick", cut_time(writer, "m.happened", layout->tick),
                         "values", sql_commas(values), "same_key", keys_equal(layout, "m", "k"));
}

static Statement *order_events(const Layout *layout)
{
    Writer *writer = layout->writer;
    /* A snapshot's rows are all true at one time, whatever their changed_at; and a sequence outranks it. */
    gboolean time_last = layout->feed == FEED_SNAPSHOT || layout_is_sequenced(layout);
    SqlList order = sql_list(writer);
    sql_add(order, time_last ? NULL : "w.happened");
    for (guint i = 0; i < layout->order_count; i++)
        if (is_ranked_by(layout, NOTE_AT(layout, i)))
            sql_add(order,
                    for_kind(writer, "ascending", NOTE_AT(layout, i)->column,
                             note_to_sort(layout, "w", NOTE_AT(layout, i))));
    sql_add(order, time_last ? "w.happened" : NULL);
    /* Of rows that count as equal the last is loaded, and which that is must not depend on a join's order. */
    for (guint i = 0; dialect_piece(writer_dialect(writer), "tie_order") && i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (field->role == ROLE_CARRY || field->role == ROLE_FIXED)
            sql_add(order, sql_piece(writer, "tie_order", work_column(writer, "w", field->column)));
    }
    for (guint i = layout->order_count; i < layout->notes->len; i++)
        sql_add(order, order_column(writer, "w", NOTE_AT(layout, i)->column));
    return sql_statement(writer, "order_events", "order", sql_commas(order));
}

gboolean gather_events(const Dimension *dim, const Past *past, GError **error)
{
    Session *session = dim->session;
    const Layout *layout = dim->layout;
    gint64 versions = 0, remembered = 0, events = 0;
    gboolean remembers = past->memory && layout->inputs->len && !dim->job->sources;
    session_stage(session, "fetching history", 0, 0);
    return (past->target_is_empty || session_write(session, fetch_versions(layout), &versions, error))
        && (!remembers || session_write(session, fetch_memory(layout, past), &remembered, error))
        && work_analyze(dim, WORK_ROWS, versions + remembered, error) && work_begin(dim, WORK_EVENTS, error)
        && session_write(session, order_events(layout), &events, error)
        && work_analyze(dim, WORK_EVENTS, events, error);
}
