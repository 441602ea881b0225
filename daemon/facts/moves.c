#include "facts/moves.h"

#include "base/error.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "sqlgen/joined.h"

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

static const char *has_no_span(const Layout *layout, const FactTable *fact)
{
    return sql_piece(layout->writer, "has_no_span",
                     both(layout->writer, fact_has_key_of(layout, fact, "s", FALSE),
                          is_in_span(layout, fact, "s", fact->fact->strict)));
}

/* By the version that the fact points at, among those in that piece. */
static Move move_by_pointer(const Layout *layout, const FactTable *fact, const char *which)
{
    Writer *writer = layout->writer;
    return (Move){
        sql_inline(writer,
                   sql_statement(writer, "spans_of_versions", "which", sql_piece(writer, which, "o"),
                                 "same_key", keys_equal(layout, "o", "w"))),
        both(writer, sql_piece(writer, "equal", fact_pointer(layout, fact), "c.old_key"),
             is_in_span(layout, fact, "c", FALSE)),
        "c.surrogate"};
}

Move find_move(const Layout *layout, const FactTable *fact, MoveKind kind, gboolean is_planned)
{
    Writer *writer = layout->writer;
    const char *pointer = fact_pointer(layout, fact),
               *fallback = layout->unknown ? layout->unknown : sql_word(writer, "null");
    if (!fact->key)
        return kind == MOVE_OF_CHANGED ? move_by_pointer(layout, fact, "of_changed_key") : (Move){0};
    const char *same_key = fact_has_key_of(layout, fact, "c", FALSE),
               *belongs = both(writer, same_key, is_in_span(layout, fact, "c", fact->fact->strict));
    switch (kind) {
    case MOVE_OF_CHANGED:
        return (Move){sql_piece(writer, "spans_where", "1"),
                      both(writer, belongs,
                           sql_piece(writer, "points_elsewhere", pointer, fact_is_waiting(layout, fact),
                                     fact_is_set(layout, fact))),
                      "c.surrogate"};
    case MOVE_OF_WAITING:
        return (Move){sql_piece(writer, "spans_where", "0"),
                      both(writer, belongs, fact_is_waiting(layout, fact)), "c.surrogate"};
    case MOVE_OF_STRAYS:
        return (Move){
            sql_word(writer, "changed_keys"),
            both(writer, same_key, both(writer, fact_is_set(layout, fact), has_no_span(layout, fact))),
            fallback};
    default:
        return !layout->unknown
            ? (Move){0}
            : (Move){NULL,
                     is_planned
                         ? both(writer, sql_piece(writer, "is_null", pointer), has_no_span(layout, fact))
                         : sql_piece(writer, "is_null", pointer),
                     fallback};
    }
}

Move move_off_doomed(const Layout *layout, const FactTable *fact)
{
    return move_by_pointer(layout, fact, "is_doomed");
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
