#include "load/sequenced.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "load/columns.h"
#include "sqlgen/list.h"

/* The timeline sorts the sequence, and find_stale_keys compares it. */
static gboolean compares_as_it_sorts(const Layout *layout)
{
    const Dialect *dialect = writer_dialect(layout->writer);
    for (guint i = 0; i < layout->order_count; i++)
        if (dialect_matches(dialect, "sorted_unlike_compared", NOTE_AT(layout, i)->column->type,
                            G_REGEX_CASELESS))
            return FALSE;
    return TRUE;
}

gboolean can_sequence_in_sql(const Layout *layout)
{
    return layout->feed == FEED_DATED && takes_shortcuts(layout) && compares_as_it_sorts(layout)
        && dialect_can(writer_dialect(layout->writer), "has_windows");
}

static const char *sequence_columns(const Layout *layout)
{
    SqlList columns = sql_list(layout->writer);
    for (guint i = 0; i < layout->order_count; i++)
        if (is_ranked_by(layout, NOTE_AT(layout, i)))
            sql_add(columns, order_column(layout->writer, "w", NOTE_AT(layout, i)->column));
    return sql_commas(columns);
}

/* The remembered row `m` has the sequence of `w`, or a higher one. */
static const char *is_reached(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    const char *reached = sql_word(writer, "always");
    for (guint i = layout->order_count; i-- > 0;) {
        const Column *column = NOTE_AT(layout, i)->column;
        if (is_ranked_by(layout, NOTE_AT(layout, i)))
            reached = sql_piece(writer, "higher_or_else", memory_column(layout, past, column, TRUE),
                                order_column(writer, "w", column), reached);
    }
    return reached;
}

Statement *find_keys_out_of_sequence(const Layout *layout)
{
    return sql_statement(layout->writer, "find_keys_out_of_sequence", "sequence", sequence_columns(layout));
}

Statement *find_stale_keys(const Layout *layout, const Past *past, gboolean has_one_row_a_key)
{
    Writer *writer = layout->writer;
    const char *lowest = has_one_row_a_key
        ? writer_value(writer, "rows")
        : sql_format(
            writer, "(%s)",
            sql_inline(writer,
                       sql_statement(writer, "lowest_in_sequence", "sequence", sequence_columns(layout))));
    return sql_statement(writer, "find_stale_keys", "lowest", lowest, "m_is_w", keys_equal(layout, "m", "w"),
                         "reached", is_reached(layout, past));
}
