#include "load/proof.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/journal.h"
#include "load/writes.h"
#include "sqlgen/list.h"
#include "store/values.h"

gboolean check_written(const Dimension *dim, const Expectation *expected, GError **error)
{
    const Layout *layout = dim->layout;
    const char *keys = name_keys(
        dim,
        sql_statement(dim->writer, "find_unwritten", "table", expected->table, "which", expected->which,
                      "match", expected->match, "wrong", expected->absent ? "1" : "0", "found",
                      sql_piece(dim->writer, "equal", target_column(layout, "d", FIELD_AT(layout, 0)->column),
                                work_column(dim->writer, "c", FIELD_AT(layout, 0)->column)),
                      "shown_key", shown_key(layout, "c"), "most", "100"),
        error);
    if (!keys || !*keys)
        return keys != NULL;
    error_set(error, ERROR_FAILED, "%s does not hold what was written to it, for %s",
              dim->store->target->name, keys);
    return error_hint(error,
                      "a trigger, a rule, a row policy or a conflict clause drops writes to the table, or "
                      "another session changes it");
}

static const char *as_written(const Layout *layout, Touch touch)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(layout, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(layout, touch == TOUCH_CLOSE ? "c.old_from" : "c.new_from"));
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const Field *field = layout_field_of(layout, column);
        const char *value =
            touch == TOUCH_CLOSE ? writes_to(layout, column).closed : writes_to(layout, column).rewritten;
        if (value && (column == layout->valid_to || is_checked(layout, column))
            && !(field && field->role == ROLE_INHERIT))
            sql_add(terms, same_value(writer, column, target_column(layout, "d", column), value));
    }
    return sql_all(terms);
}

gboolean prove_changes(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    Writer *writer = dim->writer;
    const char *table = writer_value(writer, "change_set");
    session_stage(dim->session, "reading back", 0, 0);
    return (!changes->tally.touch[TOUCH_CLOSE].count
            || check_written(dim,
                             &(Expectation){table, sql_word(writer, "closing"),
                                            as_written(dim->layout, TOUCH_CLOSE), FALSE},
                             error))
        && check_written(dim,
                         &(Expectation){table, sql_word(writer, "writing_whole"),
                                        as_written(dim->layout, TOUCH_REWRITE), FALSE},
                         error)
        && (!changes->tally.touch[TOUCH_REMOVE].count
            || check_written(
                dim,
                &(Expectation){table, sql_word(writer, "removing"), writer_value(writer, "d_is_c"), TRUE},
                error));
}
