#include "load/update_insert.h"

#include "base/error.h"
#include "layout/copies.h"
#include "layout/versions.h"
#include "load/batches.h"
#include "load/make_room.h"
#include "load/writes.h"
#include "session/catalog.h"
#include "sqlgen/joined.h"

typedef struct {
    Touch touch;
    Reshaping reshaping;
} Touching;

/* To set a column costs even if its value stays: SQLite rewrites its indexes, and PostgreSQL a long text. */
static gboolean stays_in_rewrite(const Layout *layout, Reshaping reshaping, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    if (!reshaping.only_overwrites || column->updates_itself)
        return FALSE;
    return field
        ? field->role != ROLE_OVERWRITE && field->role != ROLE_OVERWRITE_CURRENT && field->role != ROLE_LATEST
        : column == layout->valid_from || column == layout->valid_to
            || (column == layout->current.column && reshaping.keeps_flags);
}

static Statement *touch_batch(const Layout *layout, gconstpointer data, Range range)
{
    const Touching *touching = data;
    Touch touch = touching->touch;
    static const char *const names[] = {NULL, "close_versions", "rewrite_versions", "remove_rows"};
    Writer *writer = layout->writer;
    Joined write = joined_to(writer, sql_statement(writer, names[touch], RANGE_BOUNDS(range)),
                             writer_value(writer, "target"), writer_value(writer, "d_is_c"));
    if (touch == TOUCH_REMOVE)
        return joined_delete(&write);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *value = touch == TOUCH_CLOSE                    ? writes_to(layout, column).closed
            : stays_in_rewrite(layout, touching->reshaping, column) ? NULL
                                                                    : writes_to(layout, column).rewritten;
        if (value)
            joined_set(&write, sql_name(writer, column->name), value);
    }
    return joined_update(&write);
}

static const char *inserted_value(const Layout *layout, gconstpointer opens, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    return field && field->role == ROLE_INHERIT && *(const Opens *)opens == OPENS_FRESH
        ? NULL
        : writes_to(layout, column).inserted;
}

const char *kinds_inserted(const Layout *layout, Opens opens)
{
    return layout_any_field(layout, ROLE_INHERIT)
        ? sql_number(layout->writer, opens)
        : sql_format(layout->writer, "%d, %d", OPENS_FRESH, OPENS_INHERITING);
}

static Statement *insert_batch(const Layout *layout, gconstpointer opens, Range range)
{
    return insert_into_target(layout, "insert_versions", inserted_value, opens, range);
}

gboolean touch_versions(const ChangeSet *changes, Touch touch, gboolean *counts_agree, GError **error)
{
    static const char *const stages[] = {NULL, "closing versions", "rewriting versions", "removing rows"};
    const Dimension *dim = changes->dim;
    RowSet rows = changes->tally.touch[touch];
    Touching touching = {touch, changes->reshaping};
    gint64 written;
    gboolean sent =
        in_batches(dim, stages[touch], rows, dim->job->batch_rows, touch_batch, &touching, &written, error);
    *counts_agree &= written == rows.count;
    return sent;
}

gboolean insert_versions(const Dimension *dim, Opens opens, RowSet rows, gboolean *counts_agree,
                         GError **error)
{
    gint64 written;
    gboolean sent =
        in_batches(dimension_with(dim, "opens", kinds_inserted(dim->layout, opens)), "inserting versions",
                   rows, dim->job->batch_rows, insert_batch, &opens, &written, error);
    *counts_agree &= written == rows.count;
    return sent;
}

gboolean insert_all(const ChangeSet *changes, gboolean *counts_agree, GError **error)
{
    const Tally *tally = &changes->tally;
    if (!layout_any_field(changes->dim->layout, ROLE_INHERIT))
        return insert_versions(changes->dim, OPENS_INHERITING, rows_inserting(tally), counts_agree, error);
    return insert_versions(changes->dim, OPENS_FRESH, tally->opens[OPENS_FRESH], counts_agree, error)
        && insert_versions(changes->dim, OPENS_INHERITING, tally->opens[OPENS_INHERITING], counts_agree,
                           error);
}

/* SQLite copies each page that a statement changes, so as to take that one statement back, unless it says OR
 * FAIL and calls no function. A run that fails is rolled back whole, and has no use for the copies. */
static const Dimension *without_page_copies(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    gint64 can = 0;
    if (versions_to_write(&changes->tally) >= changes->bulk_from
        && !session_number(dim->session, about_table(writer, "can_fail_in_place", layout->target), &can,
                           error))
        return NULL;
    if (!can)
        return dim;
    /* classify has worked out when each staged row starts. */
    if (changes->table == WORK_ROWS && !changes->tally.missing && !layout->plain
        && g_str_equal(stored_start(layout, "c.tick"), stored_end(layout, "c.tick")))
        dim = dimension_with(dim, "closed_at", "c.new_from");
    dim = dimension_with(dim, "insert", sql_piece(writer, "failing_in_place", sql_word(writer, "insert")));
    return dimension_with(dim, "update", sql_piece(writer, "failing_in_place", sql_word(writer, "update")));
}

gboolean update_and_insert(const ChangeSet *found, gboolean *counts_agree, GError **error)
{
    ChangeSet own = *found, *changes = &own;
    const Dimension *dim = own.dim = without_page_copies(found, error);
    if (!dim)
        return FALSE;
    Writer *writer = dim->writer;
    RowSet rewritten = changes->tally.touch[TOUCH_REWRITE];
    Rewrite rewrite = {writer_value(writer, "change_set"),
                       sql_word(writer, "rewriting"),
                       writer_value(writer, "d_is_c"),
                       "old_from",
                       "old_to",
                       "new_from",
                       "new_to",
                       "version_no",
                       sql_piece(writer, "equal", "c.is_open", "1")};
    return touch_versions(changes, TOUCH_REMOVE, counts_agree, error)
        && touch_versions(changes, TOUCH_CLOSE, counts_agree, error)
        && (!changes->reshaping.grows || shrink_versions(dim, &rewrite, rewritten, error))
        && park_numbers(dim, &rewrite, rewritten, error)
        && touch_versions(changes, TOUCH_REWRITE, counts_agree, error)
        && insert_all(changes, counts_agree, error);
}

static gboolean counts_on_from_highest(const Layout *layout)
{
    return layout->surrogate == SURROGATE_COUNTED && !g_strcmp0(layout->surrogate_key->initial, "rowid")
        && sql_has(layout->writer, "insert_first_by_rowid");
}

gboolean insert_first_load(const ChangeSet *changes, gboolean *counts_agree, GError **error)
{
    const Dimension *dim = changes->dim;
    const Layout *layout = dim->layout;
    gint64 written, keys = changes->read;
    gboolean is_steady = copies_source(layout)
        || (session_can(dim->session, "keeps_snapshots") && needs_steady_source(layout));
    session_stage(dim->session, "inserting versions", 0, 0);
    if (!session_write(dim->session,
                       insert_into_target(layout,
                                          counts_on_from_highest(layout) ? "insert_first_by_rowid"
                                                                         : "insert_first_versions",
                                          inserted_value, &(Opens){OPENS_FRESH}, (Range){0}),
                       &written, error)
        || (!is_steady
            && !session_number(dim->session, sql_plain(dim->writer, "count_target_keys"), &keys, error)))
        return FALSE;
    *counts_agree = written == changes->read;
    dim->session->worth_retrying =
        !session_needs(dim->session, is_steady || (keys == changes->read && *counts_agree));
    return !dim->session->worth_retrying
        || error_set(error, ERROR_FAILED, "%s changed during the first load of %s, or that table drops rows",
                     input_name(INPUT_AT(layout, 0)), dim->store->target->name);
}
