#include "load/overwrites.h"

#include "layout/columns.h"
#include "layout/keys.h"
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

const char *overwritten_values_differ(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList same = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        if (FIELD_AT(layout, i)->role == ROLE_OVERWRITE || FIELD_AT(layout, i)->role == ROLE_LATEST)
            sql_add(same,
                    same_value(writer, column, target_column(layout, "d", column),
                               work_column(writer, "w", column)));
    }
    return sql_piece(writer, "not_known", sql_all(same));
}

/* The open version differs in some value, or the row would not be overwriting. */
static const char *is_rewritten(const Layout *layout)
{
    SqlList ways = sql_list(layout->writer);
    sql_add(ways, writer_value(layout->writer, "d_is_open"));
    sql_add(ways, layout->plain ? NULL : overwritten_values_differ(layout));
    return sql_any(ways);
}

Statement *overwrite_changes(const Layout *layout, gint64 after)
{
    Writer *writer = layout->writer;
    const char *stays_current =
        sql_piece(writer, "both", writer_value(writer, "d_is_open"), sql_word(writer, "only_overwrites"));
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const char *staged = work_column(writer, "w", field->column),
                   *value = target_column(layout, "d", field->column);
        if (field->role == ROLE_OVERWRITE_CURRENT)
            value = sql_piece(writer, "choose", stays_current, staged, value);
        sql_add(values, field->role == ROLE_OVERWRITE || field->role == ROLE_LATEST ? staged : value);
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, null_like(writer, NOTE_AT(layout, i)->column));
    return sql_statement(writer, "overwrite_changes", "number",
                         sql_piece(writer, "number_after", number_text(after).text), "values",
                         sql_commas(values), "d_is_w", target_key_equals(layout, "d", "w"), "differs",
                         is_rewritten(layout), "is_delete", version_is_tombstone(layout), "end",
                         layout->plain ? writer_value(writer, "d_to") : stored_end(layout, "w.tick"),
                         "version", target_column(layout, "d", layout->version_number));
}

gboolean overwrite_in_place(const Dimension *dim, ChangeSet *changes, GError **error)
{
    const Layout *layout = layout_with(layout_with(dim->layout, "changes", work_table(dim, WORK_ROWS)),
                                       "w_is_k", sql_word(dim->writer, "never"));
    gint64 added = 0;
    changes->changed_keys += changes->tally.types[ROW_OVERWRITTEN];
    return session_write(dim->session, overwrite_changes(layout, changes->tally.all.range.last), &added,
                         error)
        && work_analyze(dim, WORK_ROWS, added, error) && tally_added_rows(changes, error);
}
