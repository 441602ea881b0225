#include "load/overwrites.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/handed_on.h"
#include "sqlgen/list.h"
#include "store/work.h"

gboolean can_overwrite_in_sql(const Layout *layout)
{
    for (guint i = layout->key_count; i < layout->fields->len; i++)
        if (FIELD_AT(layout, i)->follows && !can_follow_in_sql(layout, FIELD_AT(layout, i)))
            return FALSE;
    return (overwrites_any_field(layout) || layout_any_field(layout, ROLE_LATEST)) && !layout->partial
        && dialect_can(writer_dialect(layout->writer), "has_windows");
}

gboolean overwrites_any_field(const Layout *layout)
{
    return layout_any_field(layout, ROLE_OVERWRITE) || layout_any_field(layout, ROLE_OVERWRITE_CURRENT);
}

static const char *values_differ(const Layout *layout, Role role)
{
    Writer *writer = layout->writer;
    SqlList same = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        if (FIELD_AT(layout, i)->role == role)
            sql_add(same,
                    same_value(writer, column, target_column(layout, "d", column),
                               work_column(writer, "w", column)));
    }
    return same.items->len ? sql_piece(writer, "not_known", sql_all(same)) : NULL;
}

const char *overwritten_values_differ(const Layout *layout)
{
    SqlList ways = sql_list(layout->writer);
    sql_add(ways, values_differ(layout, ROLE_OVERWRITE));
    sql_add(ways, values_differ(layout, ROLE_LATEST));
    return sql_any(ways);
}

static const char *stays_current(Writer *writer)
{
    return sql_piece(writer, "both", writer_value(writer, "d_is_open"), sql_word(writer, "only_overwrites"));
}

/* The open version differs in some value, or the row would not be overwriting. */
static const char *is_rewritten(const Layout *layout)
{
    SqlList ways = sql_list(layout->writer);
    sql_add(ways, writer_value(layout->writer, "d_is_open"));
    sql_add(ways, layout->plain ? NULL : overwritten_values_differ(layout));
    return sql_any(ways);
}

static const char *value_after(const Layout *layout, const Field *field)
{
    Writer *writer = layout->writer;
    const char *staged = work_column(writer, "w", field->column),
               *held = target_column(layout, "d", field->column);
    if (field->role == ROLE_OVERWRITE_CURRENT)
        return sql_piece(writer, "choose", stays_current(writer), staged, held);
    return field->role == ROLE_OVERWRITE || field->role == ROLE_LATEST ? staged : held;
}

static const char *value_before(const Layout *layout, const Field *field)
{
    return target_column(layout, "d", field->column);
}

/* The version `d` is all that tells of the row which opened it, and is about to lose that row's values. */
static const char *loses_its_row(const Layout *layout, const Past *past)
{
    Writer *writer = layout->writer;
    const char *start = writer_value(writer, "d_start"), *tick = tick_of(layout, layout->valid_from, start),
               *same_key = keys_equal(layout, "m", "w"),
               *of_current = values_differ(layout, ROLE_OVERWRITE_CURRENT);
    SqlList ways = sql_list(writer), terms = sql_list(writer);
    sql_add(ways, values_differ(layout, ROLE_OVERWRITE));
    sql_add(ways, of_current ? sql_piece(writer, "both", stays_current(writer), of_current) : NULL);
    sql_add(terms, sql_any(ways));
    sql_add(terms, version_is_live(layout, "d"));
    sql_add(terms,
            sql_piece(writer, "is_not_empty", writer_value(writer, "d_is_open"), start,
                      version_end(layout, "d")));
    if (past->memory)
        sql_add(terms,
                sql_piece(writer, "tick_is_not_remembered", same_key, tick,
                          shift_time(writer, tick, layout->tick)));
    if (past->memory && first_start(layout) != MICROS_MAX)
        sql_add(
            terms,
            sql_piece(writer, "has_no_anchor", same_key, start, time_literal(layout, first_start(layout))));
    return sql_all(terms);
}

static Statement *on_versions(const Layout *layout, const char *name, const char *which,
                              const char *(*value_of)(const Layout *, const Field *), gint64 after)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(values, value_of(layout, FIELD_AT(layout, i)));
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, null_like(writer, NOTE_AT(layout, i)->column));
    return sql_statement(writer, name, "number", sql_piece(writer, "number_after", number_text(after).text),
                         "values", sql_commas(values), "d_is_w", target_key_equals(layout, "d", "w"),
                         "differs", which, "is_delete", version_is_tombstone(layout), "end",
                         layout->plain ? writer_value(writer, "d_to") : stored_end(layout, "w.tick"),
                         "version", target_column(layout, "d", layout->version_number));
}

gboolean add_overwrites(const Dimension *dim, const Past *past, gint64 after, gint64 *added, GError **error)
{
    const Layout *layout = dim->layout;
    gboolean remembers = layout->feed == FEED_DATED && !layout->plain && overwrites_any_field(layout);
    gint64 rewritten = 0, remembered = 0;
    gboolean sent =
        session_write(dim->session,
                      on_versions(layout, "overwrite_changes", is_rewritten(layout), value_after, after),
                      &rewritten, error)
        && (!remembers
            || session_write(dim->session,
                             on_versions(layout, "remember_overwritten", loses_its_row(layout, past),
                                         value_before, after + rewritten),
                             &remembered, error));
    *added = rewritten + remembered;
    return sent;
}

gboolean overwrite_in_place(const Dimension *dim, const Past *past, ChangeSet *changes, GError **error)
{
    const Dimension *in_place = dimension_with(dimension_with(dim, "changes", work_table(dim, WORK_ROWS)),
                                               "w_is_k", sql_word(dim->writer, "never"));
    gint64 added = 0;
    changes->changed_keys += changes->tally.types[ROW_OVERWRITTEN];
    return add_overwrites(in_place, past, changes->tally.all.range.last, &added, error)
        && work_analyze(dim, WORK_ROWS, added, error) && tally_added_rows(changes, error);
}
