#include "load/overwrites.h"

#include "layout/columns.h"
#include "layout/keys.h"
#include "sqlgen/list.h"

gboolean can_overwrite_in_sql(const Layout *layout)
{
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        Role role = FIELD_AT(layout, i)->role;
        if (role != ROLE_TRACK && role != ROLE_CARRY && role != ROLE_OVERWRITE)
            return FALSE;
    }
    /* The timeline also mends a key's version numbers, tombstones and empty versions. */
    return layout_any_field(layout, ROLE_OVERWRITE) && !layout->plain && !layout->partial
        && !layout->version_number && !layout->deleted.column
        && layout->job->target.empty_versions == EMPTY_VERSIONS_KEEP
        && dialect_can(writer_dialect(layout->writer), "has_windows");
}

Statement *overwrite_changes(const Layout *layout, gint64 after)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer), same = sql_list(writer);
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        const char *held = target_column(layout, "d", field->column),
                   *given = work_column(writer, "w", field->column);
        sql_add(values, field->role == ROLE_OVERWRITE ? given : held);
        sql_add(same, field->role == ROLE_OVERWRITE ? same_value(writer, field->column, held, given) : NULL);
    }
    for (guint i = 0; i < layout->notes->len; i++)
        sql_add(values, null_like(writer, NOTE_AT(layout, i)->column));
    return sql_statement(writer, "overwrite_changes", "after", number_text(after).text, "values",
                         sql_commas(values), "d_is_w", target_key_equals(layout, "d", "w"), "differs",
                         sql_piece(writer, "not_known", sql_all(same)));
}
