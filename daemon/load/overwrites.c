#include "load/overwrites.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "sqlgen/list.h"
#include "store/work.h"

gboolean can_overwrite_in_sql(const Layout *layout)
{
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Role role = FIELD_AT(layout, i)->role;
        if (role == ROLE_OVERWRITE_CURRENT || FIELD_AT(layout, i)->follows)
            return FALSE;
    }
    /* The timeline also mends a key's version numbers, tombstones and empty versions. */
    return layout_any_field(layout, ROLE_OVERWRITE) && !layout->plain && !layout->partial
        && !layout->version_number && !layout->deleted.column
        && layout->job->target.empty_versions == EMPTY_VERSIONS_KEEP
        && dialect_can(writer_dialect(layout->writer), "has_windows");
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

Statement *overwrite_changes(const Layout *layout, gint64 after)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        sql_add(values,
                field->role == ROLE_OVERWRITE ? work_column(writer, "w", field->column)
                                              : target_column(layout, "d", field->column));
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, null_like(writer, NOTE_AT(layout, i)->column));
    return sql_statement(writer, "overwrite_changes", "number",
                         sql_piece(writer, "number_after", number_text(after).text), "values",
                         sql_commas(values), "d_is_w", target_key_equals(layout, "d", "w"), "differs",
                         overwritten_values_differ(layout));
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
