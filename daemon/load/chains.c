#include "load/chains.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/known.h"
#include "sqlgen/list.h"

gboolean can_chain(const Layout *layout)
{
    const char *most_silent = dialect_fact(writer_dialect(layout->writer), "most_silent_fields");
    gboolean may_overwrite =
        !layout->partial && dialect_can(writer_dialect(layout->writer), "rereads_work_tables");
    gint64 silent = 0;
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Role role = FIELD_AT(layout, i)->role;
        gboolean is_handed_on = (role == ROLE_FIXED || role == ROLE_INHERIT) && !layout->partial;
        if (role != ROLE_TRACK && role != ROLE_CARRY && !is_handed_on
            && !(role == ROLE_OVERWRITE && may_overwrite))
            return FALSE;
        silent += FIELD_AT(layout, i)->silence != NULL;
    }
    return layout->feed == FEED_DATED && (!most_silent || silent <= g_ascii_strtoll(most_silent, NULL, 10))
        && !layout->plain && dialect_can(writer_dialect(layout->writer), "has_windows");
}

/* What follows FROM for the rows `w` to be chained. */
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
    const char *easy = sql_piece(writer, "rows_of_easy_keys", number_text(last).text);
    if (!stretches.items->len)
        return easy;
    return sql_format(writer, "(%s) w",
                      sql_inline(writer,
                                 sql_statement(writer, "complete_rows", "values", sql_commas(values),
                                               "stretches", sql_more(stretches), "easy_rows", easy)));
}

/* Each tracked value of the row before, by a window. */
static const char *earlier_values(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList earlier = sql_list(writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->role == ROLE_TRACK)
            sql_add(
                earlier,
                sql_piece(writer, "as",
                          sql_piece(writer, "lagged", work_column(writer, "w", FIELD_AT(layout, i)->column)),
                          sql_format(writer, "earlier_%u", i)));
    return sql_more(earlier);
}

/* Whether `w` has the tracked values of the row `other`, or if that is NULL, its earlier_values. */
static const char *same_as(const Layout *layout, const char *other)
{
    Writer *writer = layout->writer;
    SqlList same = sql_list(writer);
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        if (FIELD_AT(layout, i)->role == ROLE_TRACK)
            sql_add(same,
                    same_value(writer, column, work_column(writer, "w", column),
                               other ? work_column(writer, other, column)
                                     : sql_format(writer, "w.earlier_%u", i)));
    }
    return sql_all(same);
}

/* Whether the version that `w` opens tells all about it. */
static const char *is_shown(const Layout *layout)
{
    return layout_is_ordered(layout)
        ? sql_word(layout->writer, "never")
        : sql_piece(layout->writer, "both", sql_piece(layout->writer, "equal", "w.happened", "w.tick"),
                    in_only_pass(layout, "w"));
}

static const char *chained_rows(const Layout *layout, gint64 last)
{
    Writer *writer = layout->writer;
    /* Completed rows have no table to be looked up in. */
    gboolean by_number = !layout->partial && dialect_piece(writer_dialect(writer), "join_in_order");
    return sql_inline(writer,
                      sql_statement(writer, by_number ? "chained_by_number" : "chained_rows", "completed",
                                    completed_rows(layout, last), "earlier", earlier_values(layout), "same",
                                    same_as(layout, by_number ? "p" : NULL)));
}

Statement *chain_changes(const Layout *layout, gint64 last)
{
    return sql_statement(layout->writer, "chain_changes", "chained", chained_rows(layout, last), "start",
                         stored_start(layout, "w.tick"), "end", stored_end(layout, "w.next_tick"), "shown",
                         is_shown(layout));
}

gboolean can_chain_in_join(const Layout *layout)
{
    /* link_rows does not count a key's versions, and find_overwriting_keys needs the types that classify
     * gave. */
    return can_chain(layout) && !layout->partial && !layout_any_field(layout, ROLE_OVERWRITE)
        && !layout_any_field(layout, ROLE_FIXED)
        && (sql_has(layout->writer, "classify_chains")
            || (sql_has(layout->writer, "link_rows") && !layout->version_number));
}

Statement *classify_chains(const Layout *layout, const char *classified)
{
    Writer *writer = layout->writer;
    const char *old_start = read_time(layout, layout->valid_from, "w.old_from"),
               *start = stored_start(layout, "w.tick");
    if (sql_has(writer, "link_rows"))
        return sql_statement(writer, "link_rows", "classify",
                             sql_inline(writer,
                                        sql_statement(writer, "classify", "classified", classified, "order",
                                                      sql_word(writer, "by_key_and_tick"))),
                             "p_is_w", keys_equal(layout, "p", "w"), "x_is_w", keys_equal(layout, "x", "w"),
                             "same", same_as(layout, "p"), "x_is_same", same_as(layout, "x"), "old_start",
                             old_start, "shown", is_shown(layout), "start", start, "end",
                             stored_end(layout, "p.next_tick"));
    return sql_statement(writer, "classify_chains", "classified", classified, "earlier",
                         earlier_values(layout), "same", same_as(layout, NULL), "old_start", old_start,
                         "shown", is_shown(layout), "start", start, "end", stored_end(layout, "w.next_tick"));
}
