#include "load/journal.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/writes.h"
#include "sqlgen/list.h"
#include "store/state.h"

const char *after_column(Writer *writer, const char *owner, const Column *column)
{
    g_autofree char *name = work_column_name('a', column->name);
    return sql_member(writer, owner, name);
}

static void add_validity(const Layout *layout, SqlList names, SqlList values, gboolean may_be_closed)
{
    Writer *writer = layout->writer;
    const char *closes = sql_piece(writer, "equal", "c.touch", sql_number(writer, TOUCH_CLOSE));
    const Column *from = layout->valid_from, *to = layout->valid_to;
    if (from) {
        sql_add(names, after_column(writer, NULL, from));
        sql_add(values,
                may_be_closed ? sql_piece(writer, "choose", closes, "c.old_from", "c.new_from")
                              : "c.new_from");
    }
    if (to) {
        sql_add(names, after_column(writer, NULL, to));
        sql_add(values,
                may_be_closed ? sql_piece(writer, "choose", closes, stored_end(layout, "c.tick"), "c.new_to")
                              : "c.new_to");
    }
}

static Statement *journal_before(const Layout *layout)
{
    Writer *writer = layout->writer;
    const GPtrArray *columns = journalled_columns(layout);
    SqlList names = sql_list(writer), values = sql_list(writer);
    add_validity(layout, names, values, TRUE);
    for (guint i = 0; i < columns->len; i++) {
        sql_add(names, work_column(writer, NULL, columns->pdata[i]));
        sql_add(values, target_column(layout, "d", columns->pdata[i]));
    }
    return sql_statement(writer, "journal_before", "names", sql_commas(names), "values", sql_commas(values));
}

gboolean is_checked(const Layout *layout, const Column *column)
{
    return layout_field_of(layout, column) || column == layout->current.column
        || column == layout->deleted.column || column == layout->inferred.column
        || column == layout->version_number;
}

static Statement *journal_after(const Layout *layout, const char *which)
{
    Writer *writer = layout->writer;
    const GPtrArray *columns = journalled_columns(layout);
    SqlList names = sql_list(writer), values = sql_list(writer);
    add_validity(layout, names, values, FALSE);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const char *value = column == layout->surrogate_key ? sql_word(writer, "surrogate_after")
            : is_checked(layout, column)                    ? writes_to(layout, column).inserted
                                                            : NULL;
        sql_add(names, value ? work_column(writer, NULL, column) : NULL);
        sql_add(values, value);
    }
    return sql_statement(writer, "journal_after", "journalled", which, "names", sql_commas(names), "values",
                         sql_commas(values));
}

gboolean journal_touched(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    const Tally *tally = &changes->tally;
    gint64 touched = rows_touching(tally).count, found = 0;
    session_stage(dim->session, "journalling", 0, 0);
    if (touched && !session_write(dim->session, journal_before(dim->layout), &found, error))
        return FALSE;
    if (!session_needs(dim->session, found == touched)) {
        error_set(error, ERROR_REFUSED,
                  "%" G_GINT64_FORMAT " versions are to be changed, but %" G_GINT64_FORMAT
                  " rows of %s answer to them",
                  touched, found, dim->store->target->name);
        return error_hint(error,
                          "remove the rows that repeat another's key, start and end, or give the table a "
                          "unique surrogate key");
    }
    return TRUE;
}

gboolean journal_written(const ChangeSet *changes, gboolean with_inserted, GError **error)
{
    const Dimension *dim = changes->dim;
    gboolean inserts = with_inserted && rows_inserting(&changes->tally).count;
    return !(inserts || changes->tally.touch[TOUCH_REWRITE].count)
        || session_do(
            dim->session,
            journal_after(dim->layout, sql_word(dim->writer, inserts ? "writing_whole" : "rewriting")),
            error);
}

Statement *journal_keys(const Layout *layout)
{
    Writer *writer = layout->writer;
    const GPtrArray *columns = journalled_columns(layout);
    SqlList names = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        gboolean is_validity = column == layout->valid_from || column == layout->valid_to;
        sql_add(names, is_validity ? after_column(writer, NULL, column) : work_column(writer, NULL, column));
        sql_add(values, target_column(layout, "d", column));
    }
    return sql_statement(writer, "journal_keys", "names", sql_commas(names), "values", sql_commas(values),
                         "same_key", target_key_equals(layout, "d", "c"));
}

json_t *journalled_roles(const Layout *layout)
{
    const GPtrArray *columns = journalled_columns(layout);
    json_t *roles = state_keep(layout->writer, json_object());
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const Field *field = layout_field_of(layout, column);
        json_object_set_new(roles, column->name,
                            json_string(!field                            ? "other"
                                            : field->role == ROLE_INHERIT ? "inherited"
                                                                          : "written"));
    }
    return roles;
}
