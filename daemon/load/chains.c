#include "load/chains.h"

#include "layout/columns.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

gboolean can_chain(const Layout *layout)
{
    const char *most_silent = dialect_fact(writer_dialect(layout->writer), "most_silent_fields");
    gint64 silent = 0;
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        if (FIELD_AT(layout, i)->role != ROLE_TRACK && FIELD_AT(layout, i)->role != ROLE_CARRY)
            return FALSE;
        silent += FIELD_AT(layout, i)->silence != NULL;
    }
    return layout->feed == FEED_DATED && (!most_silent || silent <= g_ascii_strtoll(most_silent, NULL, 10))
        && !layout->plain && !layout->second_pass
        && dialect_can(writer_dialect(layout->writer), "has_windows");
}

static const char *completed_rows(const Layout *layout, gint64 last)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer), stretches = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const char *value = work_column(writer, "w", field->column),
                   *stretch = sql_format(writer, "stretch_%u", i);
        if (field->silence) {
            sql_add(stretches,
                    sql_piece(writer, "as",
                              sql_piece(writer, "times_spoken", order_column(writer, "w", field->silence)),
                              stretch));
            value = sql_piece(writer, "first_of_stretch", value, writer_value(writer, "w_key"), stretch);
        }
        sql_add(values, sql_piece(writer, "as", value, work_column(writer, NULL, field->column)));
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, order_column(writer, "w", NOTE_AT(layout, i)->column));
    if (!stretches.items->len)
        return writer_value(writer, "rows");
    return sql_format(
        writer, "(%s)",
        sql_inline(writer,
                   sql_statement(writer, "complete_rows", "values", sql_commas(values), "stretches",
                                 sql_more(stretches), "last", number_text(last).text)));
}

static const char *chained_rows(const Layout *layout, gint64 last)
{
    Writer *writer = layout->writer;
    /* Completed rows have no table to be looked up in. */
    gboolean by_number = !layout->partial && dialect_piece(writer_dialect(writer), "join_in_order");
    SqlList same = sql_list(writer), earlier = sql_list(writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        if (FIELD_AT(layout, i)->role != ROLE_TRACK)
            continue;
        const char *value = work_column(writer, "w", column), *name = sql_format(writer, "earlier_%u", i);
        sql_add(earlier, sql_piece(writer, "as", sql_piece(writer, "lagged", value), name));
        sql_add(same,
                same_value(writer, column, value,
                           by_number ? work_column(writer, "p", column) : sql_format(writer, "w.%s", name)));
    }
    return sql_inline(writer,
                      sql_statement(writer, by_number ? "chained_by_number" : "chained_rows", "completed",
                                    completed_rows(layout, last), "last", number_text(last).text, "earlier",
                                    sql_more(earlier), "same", sql_all(same)));
}

Statement *chain_changes(const Layout *layout, gint64 last)
{
    Writer *writer = layout->writer;
    return sql_statement(writer, "chain_changes", "chained", chained_rows(layout, last), "start",
                         stored_start(layout, "w.tick"), "end", stored_end(layout, "w.next_tick"), "shown",
                         layout_is_ordered(layout) ? sql_word(writer, "never")
                                                   : sql_piece(writer, "equal", "w.happened", "w.tick"));
}
