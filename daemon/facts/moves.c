#include "facts/moves.h"

#include "base/error.h"
#include "facts/moments.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "sqlgen/joined.h"
#include "sqlgen/list.h"

/* The span `owner` takes the fact. */
static const char *is_in_span(const Layout *layout, const FactTable *fact, const char *owner, gboolean strict)
{
    const char *time = fact_time(layout, fact);
    return time ? sql_piece(layout->writer, strict ? "holds_in_span" : "falls_in_span", owner, time)
                : sql_piece(layout->writer, "is_last_span", owner);
}

static const char *both(Writer *writer, const char *one, const char *other)
{
    return sql_piece(writer, "both", one, other);
}

/* All facts of the changed keys, or else the waiting facts of every key. */
static gboolean place_by_key(const Dimension *dim, const FactTable *fact, gboolean changed, gboolean *placed,
                             GError **error)
{
    const Layout *layout = dim->layout;
    const char *joined =
        sql_piece(dim->writer, "facts_of_keys", sql_table(dim->writer, fact->table),
                  fact_has_key_of(layout, fact, "k", FALSE),
                  changed ? sql_piece(dim->writer, "of_changed_key", "k") : fact_is_waiting(layout, fact));
    return place_facts(dim, fact, (Candidates){.joined = joined}, placed, error);
}

static const char *has_no_span(const Layout *layout, const FactTable *fact, gboolean placed)
{
    Writer *writer = layout->writer;
    const char *time = fact_time(layout, fact);
    if (placed)
        return sql_piece(writer, "has_no_moment", spans_by_moment(layout, TRUE),
                         is_at_moment(layout, fact, "s", FALSE));
    SqlList terms = sql_list(writer);
    sql_add(terms, fact_has_key_of(layout, fact, "s", FALSE));
    /* Unless it is strict, a fact with a time finds a span if its key has any. */
    sql_add(terms,
            fact->fact->strict ? is_in_span(layout, fact, "s", TRUE)
                               : sql_piece(writer, "is_last_span", "s"));
    sql_add(terms, time ? sql_piece(writer, "is_not_null", time) : NULL);
    return sql_piece(writer, "has_no_span", sql_all(terms));
}

static Move move_by_key(const Layout *layout, const FactTable *fact, MoveKind kind, gboolean is_planned,
                        gboolean placed)
{
    Writer *writer = layout->writer;
    const char *pointer = fact_pointer(layout, fact),
               *fallback = layout->unknown ? layout->unknown : sql_word(writer, "null"),
               *same_key = fact_has_key_of(layout, fact, "c", FALSE),
               *spans = placed ? sql_format(writer, "(%s)", spans_by_moment(layout, fact->fact->strict))
                               : writer_value(writer, "spans"),
               *belongs = placed ? is_at_moment(layout, fact, "c", FALSE)
                                 : both(writer, same_key, is_in_span(layout, fact, "c", fact->fact->strict));
    switch (kind) {
    case MOVE_OF_CHANGED:
        return (Move){sql_piece(writer, "spans_where", spans, "1"),
                      both(writer, belongs,
                           sql_piece(writer, "points_elsewhere", pointer, fact_is_waiting(layout, fact),
                                     fact_is_set(layout, fact))),
                      "c.surrogate"};
    case MOVE_OF_WAITING:
        return (Move){sql_piece(writer, "spans_where", spans, "0"),
                      both(writer, belongs, fact_is_waiting(layout, fact)), "c.surrogate"};
    case MOVE_OF_STRAYS:
        return (Move){sql_word(writer, "changed_keys"),
                      both(writer, same_key,
                           both(writer, fact_is_set(layout, fact), has_no_span(layout, fact, placed))),
                      fallback};
    default:
        return !layout->unknown ? (Move){0}
                                : (Move){NULL,
                                         is_planned ? both(writer, sql_piece(writer, "is_null", pointer),
                                                           has_no_span(layout, fact, placed))
                                                    : sql_piece(writer, "is_null", pointer),
                                         fallback};
    }
}

/* By the version that the fact points at, among those in that piece. */
static gboolean move_by_pointer(const Dimension *dim, const FactTable *fact, Spans spans, const char *which,
                                Move *move, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *pointer = fact_pointer(layout, fact);
    Candidates candidates = {sql_piece(writer, "facts_on_versions", sql_table(writer, fact->table), pointer,
                                       sql_piece(writer, which, "k")),
                             "k.surrogate"};
    gboolean placed = FALSE;
    if (spans.are_long && fact->at && !place_facts(dim, fact, candidates, &placed, error))
        return FALSE;
    SqlList pairs = sql_list(writer);
    sql_add(pairs, sql_piece(writer, which, "o"));
    sql_add(pairs, fact->at ? NULL : is_in_span(layout, fact, "w", FALSE));
    *move = placed ? (Move){sql_piece(writer, "other_spans", spans_by_moment(layout, FALSE)),
                            is_at_moment(layout, fact, "c", TRUE), "c.surrogate"}
                   : (Move){sql_inline(writer,
                                       sql_statement(writer, "spans_of_versions", "which", sql_all(pairs),
                                                     "same_key", keys_equal(layout, "o", "w"))),
                            both(writer, sql_piece(writer, "equal", pointer, "c.old_key"),
                                 is_in_span(layout, fact, "c", FALSE)),
                            "c.surrogate"};
    return TRUE;
}

gboolean find_move(const Dimension *dim, const FactTable *fact, Spans spans, MoveKind kind,
                   gboolean is_planned, Move *move, GError **error)
{
    *move = (Move){0};
    if (!fact->key)
        return kind != MOVE_OF_CHANGED || move_by_pointer(dim, fact, spans, "of_changed_key", move, error);
    gboolean of_changed = kind == MOVE_OF_CHANGED || kind == MOVE_OF_STRAYS, placed = FALSE;
    gboolean seeks_gaps = kind == MOVE_OF_STRAYS || (is_planned && dim->layout->unknown);
    gboolean tries_spans = kind <= MOVE_OF_WAITING || (seeks_gaps && fact->fact->strict);
    if (spans.are_long && fact->at && tries_spans && !place_by_key(dim, fact, of_changed, &placed, error))
        return FALSE;
    *move = move_by_key(dim->layout, fact, kind, is_planned, placed);
    return TRUE;
}

gboolean move_off_doomed(const Dimension *dim, const FactTable *fact, Spans spans, Move *move, GError **error)
{
    return move_by_pointer(dim, fact, spans, "is_doomed", move, error);
}

gboolean count_move(const Dimension *dim, const FactTable *fact, Move move, gint64 *count, GError **error)
{
    return session_number(dim->session,
                          sql_statement(dim->writer, move.rows ? "count_joined" : "count_facts", "table",
                                        sql_table(dim->writer, fact->table), "match", move.match, "query",
                                        move.rows ? move.rows : ""),
                          count, error);
}

gboolean write_move(const Dimension *dim, const FactTable *fact, Move move, gint64 *count, GError **error)
{
    Writer *writer = dim->writer;
    Joined write = joined_to(
        writer,
        sql_statement(writer, "set_facts", "query", move.rows ? move.rows : sql_word(writer, "one_row")),
        sql_table(writer, fact->table), move.match);
    joined_set(&write, sql_name(writer, fact->pointer->name), move.value);
    for (guint i = 0; i < fact->table->columns->len; i++) {
        const Column *column = table_column_at(fact->table, i);
        if (column->updates_itself)
            joined_set(&write, sql_name(writer, column->name), sql_member(writer, "d", column->name));
    }
    if (session_write(dim->session, joined_update(&write), count, error))
        return TRUE;
    g_prefix_error(error, "%s.%s: ", fact->table->name, fact->pointer->name);
    return fact->pointer->required && !dim->layout->unknown
        && error_hint(error, "a fact without a version gets NULL, unless target.unknown gives it a member");
}
