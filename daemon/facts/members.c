#include "facts/members.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/batches.h"
#include "load/journal.h"
#include "load/surrogates.h"
#include "load/writes.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/work.h"

static const char *value_given(const Layout *layout, const Unknown *unknown, const Column *column)
{
    for (guint i = 0; unknown && unknown->values && i < unknown->values->len; i++) {
        const Pair *pair = unknown->values->pdata[i];
        if (table_find(layout->target, pair->name, NULL) == column)
            return pair->value ? literal_for(layout->writer, column, pair->value)
                               : sql_word(layout->writer, "null");
    }
    return NULL;
}

/* What one of the target's own columns holds in a first version that is open since the beginning. */
static const char *own_value(const Layout *layout, const Column *column, gboolean is_inferred)
{
    Moment first = layout->job->target.valid_from.first;
    if (!first.set)
        moment_parse("1900-01-01", &first);
    if (column == layout->valid_from)
        return stored_start(layout,
                            time_literal(layout,
                                         first_start(layout) != MICROS_MAX ? first_start(layout)
                                                                           : layout_time(layout, first)));
    if (column == layout->valid_to)
        return stored_open(layout);
    if (column == layout->current.column)
        return layout->current.yes;
    if (column == layout->deleted.column)
        return layout->deleted.no;
    if (column == layout->inferred.column)
        return is_inferred ? layout->inferred.yes : layout->inferred.no;
    return column == layout->version_number ? "1" : writes_to(layout, column).inserted;
}

static const char *value_of_unknown(const Layout *layout, gconstpointer unknown, const Column *column)
{
    const char *given = column == layout->surrogate_key
        ? literal_for(layout->writer, column, ((const Unknown *)unknown)->surrogate_key)
        : value_given(layout, unknown, column);
    return given || !layout_is_own(layout, column) ? given : own_value(layout, column, FALSE);
}

/* The key comes from the row `c` of WORK_KEYS. */
static const char *value_of_inferred(const Layout *layout, gconstpointer unknown, const Column *column)
{
    const Field *field = layout_field_of(layout, column);
    if (field && field->role == ROLE_KEY)
        return work_column(layout->writer, "c", column);
    return layout_is_own(layout, column) ? own_value(layout, column, TRUE)
                                         : value_given(layout, unknown, column);
}

static gboolean check_filled(const Layout *layout, ValueOf value_of, const Unknown *unknown, GError **error)
{
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (!column->required || column->has_default || column->fills_itself || column->generated
            || value_of(layout, unknown, column))
            continue;
        error_set(error, ERROR_WRONG,
                  "column %s of %s is NOT NULL and has no default, so %s member needs a value for it",
                  column->name, layout->target->name,
                  value_of == value_of_unknown ? "an unknown" : "an inferred");
        return error_hint(error, "give one under target.unknown.values");
    }
    return TRUE;
}

static const Unknown *unknown_member(const Layout *layout)
{
    return layout->job->target.unknown ? layout->job->target.unknown->pdata[0] : NULL;
}

static gboolean add_unknown(const Dimension *dim, const Unknown *unknown, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *key = value_of_unknown(layout, unknown, layout->surrogate_key);
    gboolean is_there = FALSE;
    if (layout->target->exists
        && !session_has_row(dim->session, writer_value(writer, "target"),
                            sql_piece(writer, "equal", writer_value(writer, "d_surrogate"), key), &is_there,
                            error))
        return FALSE;
    if (is_there || !check_filled(layout, value_of_unknown, unknown, error))
        return is_there;
    gboolean may_be_issued =
        layout->surrogate_key->kind == KIND_INTEGER && g_ascii_strtoll(key, NULL, 10) > 0;
    return dim->store->read_only
        || (session_do(dim->session,
                       with_own_identities(layout,
                                           insert_into_target(layout, "insert_unknown", value_of_unknown,
                                                              unknown, (Range){0})),
                       error)
            && (!may_be_issued
                || session_do(dim->session,
                              sql_statement(writer, "skip_surrogate", "surrogate", key, "table_text",
                                            sql_text(writer, writer_value(writer, "target")), "name_text",
                                            sql_text(writer, layout->surrogate_key->name), "sequence_text",
                                            sql_text(writer, layout->sequence)),
                              error)));
}

gboolean add_unknown_members(const Dimension *dim, GError **error)
{
    const GPtrArray *rows = dim->job->target.unknown;
    for (guint i = 0; rows && i < rows->len; i++)
        if (!add_unknown(dim, rows->pdata[i], error))
            return FALSE;
    for (guint i = 0; dim->layout->inputs->len && i < dim->layout->facts->len; i++)
        if (FACT_AT(dim->layout, i)->fact->infer)
            return check_filled(dim->layout, value_of_inferred, unknown_member(dim->layout), error);
    return TRUE;
}

static Statement *inferred_batch(const Layout *layout, G_GNUC_UNUSED gconstpointer data, Range range)
{
    return insert_into_target(layout, "insert_inferred", value_of_inferred, unknown_member(layout), range);
}

gboolean add_inferred_members(const Dimension *opened, gint64 count, const Past *past, Written *written,
                              GError **error)
{
    g_autofree char *uuid = g_uuid_string_random();
    const Dimension *dim = dimension_with(opened, "uuid_start", sql_format(opened->writer, "%.24s", uuid));
    RowSet keys = {.count = count};
    gint64 inserted, journalled;
    if (!session_range(dim->session, work_table(dim, WORK_KEYS), &keys.range, error)
        || !raise_last_key(dim, &written->state.last_key, error))
        return FALSE;
    if (session_rehearses(dim->session))
        keys = (RowSet){1, {1, 1}};
    gint64 offset = written->state.last_key + 1 - keys.range.first;
    written->state.last_key =
        dim->layout->surrogate == SURROGATE_COUNTED ? offset + keys.range.last : written->state.last_key;
    dim = dimension_with(dim, "new_key", sql_format(dim->writer, "(c.n + (%" G_GINT64_FORMAT "))", offset));
    note_inserts(dim->layout, past, written);
    return in_batches(dim, "inferring members", keys, dim->job->batch_rows, inferred_batch, NULL, &inserted,
                      error)
        && session_write(dim->session, journal_keys(dim->layout), &journalled, error)
        && (session_needs(dim->session, journalled == count)
            || error_set(error, ERROR_FAILED,
                         "%s holds %" G_GINT64_FORMAT " of the %" G_GINT64_FORMAT
                         " inferred members that were written to it",
                         dim->store->target->name, journalled, count));
}
