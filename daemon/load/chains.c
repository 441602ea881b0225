#include "load/chains.h"

#include "layout/columns.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

gboolean can_chain(const Layout *layout)
{
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->role != ROLE_TRACK && FIELD_AT(layout, i)->role != ROLE_CARRY)
            return FALSE;
    return layout->feed == FEED_DATED && !layout->partial && !layout->plain && !layout->second_pass
        && dialect_can(writer_dialect(layout->writer), "has_windows");
}

Statement *chain_changes(const Layout *layout, gint64 last)
{
    Writer *writer = layout->writer;
    SqlList same = sql_list(writer), earlier = sql_list(writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        if (FIELD_AT(layout, i)->role != ROLE_TRACK)
            continue;
        const char *name = sql_format(writer, "earlier_%u", i);
        sql_add(earlier,
                sql_piece(writer, "as", sql_piece(writer, "lagged", work_column(writer, "w", column)), name));
        sql_add(
            same,
            same_value(writer, column, work_column(writer, "w", column), sql_format(writer, "w.%s", name)));
    }
    return sql_statement(writer, "chain_changes", "last", number_text(last).text, "earlier",
                         sql_more(earlier), "same", sql_all(same), "start", stored_start(layout, "w.tick"),
                         "end", stored_end(layout, "w.next_tick"), "shown",
                         layout_is_ordered(layout) ? sql_word(writer, "never")
                                                   : sql_piece(writer, "equal", "w.happened", "w.tick"));
}
