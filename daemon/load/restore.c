#include "load/restore.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/digest.h"
#include "load/journal.h"
#include "load/make_room.h"
#include "load/proof.h"
#include "load/strategy.h"
#include "load/writes.h"
#include "sqlgen/joined.h"
#include "store/values.h"

typedef enum { INSERTED_VERSION, TOUCHED_VERSION } Journalled;

/* The journal lacks only a surrogate key that the database gave to a new version. For the others, its index
 * finds one version among thousands of a key, and may be the only index that the target has. */
static const char *same_surrogate(const Layout *layout, const GPtrArray *columns, Journalled row)
{
    if (!g_ptr_array_find((GPtrArray *)columns, layout->surrogate_key, NULL))
        return NULL;
    return sql_piece(
        layout->writer, row == TOUCHED_VERSION && surrogate_names_version(layout) ? "equal" : "null_or_equal",
        work_column(layout->writer, "c", layout->surrogate_key), writer_value(layout->writer, "d_surrogate"));
}

/* The version `d` is the one of the journal's row `c`. */
static const char *is_journalled_version(const Layout *layout, const GPtrArray *columns, Journalled row)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(layout, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(layout, after_column(writer, "c", layout->valid_from)));
    if (layout->valid_to)
        sql_add(terms,
                sql_piece(writer, "same_time", target_column(layout, "d", layout->valid_to),
                          after_column(writer, "c", layout->valid_to)));
    sql_add(terms, same_surrogate(layout, columns, row));
    return sql_all(terms);
}

static const char *is_as_the_run_left_it(const Layout *layout, const GPtrArray *columns)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const Field *field = layout_field_of(layout, column);
        if (!is_checked(layout, column) || (field && field->role == ROLE_KEY))
            continue;
        const char *written = work_column(writer, "c", column);
        if (column == layout->current.column)
            written = sql_piece(writer, "flag_after", layout->current.no, written);
        const char *same = same_value(writer, column, target_column(layout, "d", column), written);
        sql_add(terms,
                field && field->role == ROLE_INHERIT ? sql_piece(writer, "unless_defaulted", same) : same);
    }
    return sql_all(terms);
}

/* One of the statements that read the journal, which has these columns of the target. */
static Statement *undo_statement(const Layout *layout, const char *name, const GPtrArray *columns,
                                 Journalled row)
{
    Writer *writer = layout->writer;
    SqlList names = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; i < columns->len; i++) {
        sql_add(names, sql_name(writer, ((const Column *)columns->pdata[i])->name));
        sql_add(values, work_column(writer, "c", columns->pdata[i]));
    }
    const char *match = is_journalled_version(layout, columns, row);
    Statement *statement = sql_statement(
        writer, name, "most", "5", "match", match, "untouched", is_as_the_run_left_it(layout, columns),
        "same_key", target_key_equals(layout, "d", "c"), "shown_key", shown_key(layout, "c"), "searched",
        target_for_keys_of(layout, sql_word(writer, "journal_of_step")), "c_key", key_columns(layout, "c"),
        "names", sql_commas(names), "values", sql_commas(values), "was_open",
        end_is_open(layout, layout->valid_to ? work_column(writer, NULL, layout->valid_to) : NULL),
        "d_first_key", sql_member(writer, "d", FIELD_AT(layout, 0)->column->name));
    Joined write = joined_to(writer, statement, writer_value(writer, "target"), match);
    if (g_str_equal(name, "undo_inserts"))
        return joined_delete(&write);
    if (g_str_equal(name, "undo_removals"))
        return with_own_identities(layout, statement);
    if (!g_str_equal(name, "undo_rewrites"))
        return statement;
    for (guint i = 0; i < columns->len; i++)
        if (writes_to(layout, columns->pdata[i]).rewritten)
            joined_set(&write, names.items->pdata[i], values.items->pdata[i]);
    return joined_update(&write);
}

static const char *is_as_before(const Layout *layout, const GPtrArray *columns)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, target_key_equals(layout, "d", "c"));
    if (layout->valid_from)
        sql_add(terms, same_start(layout, work_column(writer, "c", layout->valid_from)));
    sql_add(terms, same_surrogate(layout, columns, TOUCHED_VERSION));
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        if (column == layout->valid_to || is_checked(layout, column))
            sql_add(terms,
                    same_value(writer, column, target_column(layout, "d", column),
                               work_column(writer, "c", column)));
    }
    return sql_all(terms);
}

static gboolean take_rows(const Cursor *row, gpointer rows, G_GNUC_UNUSED GError **error)
{
    *(RowSet *)rows = (RowSet){cursor_number(row, 0), {cursor_number(row, 1), cursor_number(row, 2)}};
    return FALSE;
}

static gboolean make_room(const Dimension *dim, const GPtrArray *columns, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    if (layout->plain)
        return TRUE;
    gboolean numbered = g_ptr_array_find((GPtrArray *)columns, layout->version_number, NULL);
    gboolean flagged = g_ptr_array_find((GPtrArray *)columns, layout->current.column, NULL);
    Rewrite rewrite = {writer_value(writer, "undo"),
                       sql_word(writer, "journalled_rewrites"),
                       is_journalled_version(layout, columns, TOUCHED_VERSION),
                       after_column(writer, NULL, layout->valid_from),
                       after_column(writer, NULL, layout->valid_to),
                       work_column(writer, NULL, layout->valid_from),
                       work_column(writer, NULL, layout->valid_to),
                       numbered ? work_column(writer, NULL, layout->version_number) : NULL,
                       flagged ? sql_piece(writer, "equal", work_column(writer, "c", layout->current.column),
                                           layout->current.yes)
                               : NULL};
    RowSet rows = {session_rehearses(dim->session), {1, 1}};
    return session_read(dim->session, sql_statement(writer, "journalled_rows", "which", rewrite.which),
                        take_rows, &rows, error)
        && (!rows.count
            || (shrink_versions(dim, &rewrite, rows, error)
                && (!numbered || park_numbers(dim, &rewrite, rows, error))));
}

static gboolean check_untouched(const Dimension *dim, Statement *search, gint64 run, GError **error)
{
    const char *keys = name_keys(dim, search, error);
    if (!keys || !*keys)
        return keys != NULL;
    error_set(error, ERROR_REFUSED,
              "rows that run %" G_GINT64_FORMAT " wrote to %s have since been changed by another: %s", run,
              dim->store->target->name, keys);
    return error_hint(error, "put those rows back as the run left them, and try again");
}

/* A user's own statement gets the journal as the table that it is, and so both kinds of row at once. */
static gboolean check_journalled(const Dimension *dim, const GPtrArray *columns, gint64 run, GError **error)
{
    static const char *const rows[] = {
        [INSERTED_VERSION] = "journalled_inserts", [TOUCHED_VERSION] = "journalled_touches"};
    const char *name = "find_changed_versions";
    if (!takes_shortcuts(dim->layout))
        return check_untouched(dim, undo_statement(dim->layout, name, columns, INSERTED_VERSION), run, error);
    for (Journalled row = INSERTED_VERSION; row <= TOUCHED_VERSION; row++) {
        const char *part = sql_piece(dim->writer, "part_of_journal", sql_word(dim->writer, rows[row]));
        if (!check_untouched(dim, undo_statement(layout_with(dim->layout, "undo", part), name, columns, row),
                             run, error))
            return FALSE;
    }
    return TRUE;
}

/* The columns that count are those that the run wrote, whatever the job has become since. */
static const Layout *as_journalled(const Layout *now, const json_t *roles, GPtrArray *columns)
{
    Layout *layout = writer_copy(now->writer, now);
    layout->fields = writer_own(now->writer, g_ptr_array_copy(now->fields, NULL, NULL), g_ptr_array_unref);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Column *column = table_column_at(layout->target, i);
        const char *role = json_string_value(json_object_get(roles, column->name));
        if (role)
            g_ptr_array_add(columns, column);
        if (role && !g_str_equal(role, "other") && !layout_field_of(layout, column)
            && !layout_is_own(layout, column))
            layout_add_field(layout, g_str_equal(role, "inherited") ? ROLE_INHERIT : ROLE_CARRY, column);
    }
    return layout;
}

gboolean check_restorable(const Dimension *opened, const UndoState *undo, gint64 run, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    const Dimension *dim = dimension_as(opened, as_journalled(opened->layout, undo->columns, columns));
    return session_do(dim->session, sql_plain(dim->writer, "analyze_journal"), error)
        && (!lacks_key_index(dim->layout)
            || session_do(dim->session, sql_plain(dim->writer, "plan_without_index"), error))
        && check_journalled(dim, columns, run, error)
        && (!undo->inserted || check_inserted(dim, undo->inserted, run, error));
}

gboolean restore_target(const Dimension *opened, const UndoState *undo, gint64 run, GError **error)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    const Dimension *dim = dimension_as(opened, as_journalled(opened->layout, undo->columns, columns));
    Session *session = dim->session;
    const char *journal = writer_value(dim->writer, "undo");
    return (!undo->inserted || delete_inserted(dim, undo->inserted, error))
        && session_do(session, undo_statement(dim->layout, "undo_inserts", columns, INSERTED_VERSION), error)
        && check_written(dim,
                         &(Expectation){journal, sql_word(dim->writer, "journalled_inserts"),
                                        is_journalled_version(dim->layout, columns, INSERTED_VERSION), TRUE},
                         error)
        && make_room(dim, columns, error)
        && session_do(session, undo_statement(dim->layout, "undo_rewrites", columns, TOUCHED_VERSION), error)
        && (undo->repair
            || check_untouched(
                dim, undo_statement(dim->layout, "find_returned_keys", columns, TOUCHED_VERSION), run, error))
        && (!(dim->layout->plain || undo->removed)
            || session_do(session, undo_statement(dim->layout, "undo_removals", columns, TOUCHED_VERSION),
                          error))
        && check_written(dim,
                         &(Expectation){journal, sql_word(dim->writer, "journalled_before"),
                                        is_as_before(dim->layout, columns), FALSE},
                         error);
}

const char *is_journalled(const Layout *layout, const UndoState *undo)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new();
    return is_journalled_version(as_journalled(layout, undo->columns, columns), columns, INSERTED_VERSION);
}
