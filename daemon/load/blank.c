#include "load/blank.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/erased.h"
#include "layout/keys.h"
#include "load/given_keys.h"
#include "load/writes.h"
#include "session/pages.h"
#include "source/raw.h"
#include "source/relation.h"
#include "sqlgen/joined.h"
#include "store/runs.h"
#include "store/values.h"
#include "store/work.h"

/* What a column of the target becomes, given what it holds; NULL if it stays. */
static const char *blanked(const Layout *layout, const Column *column, const char *held)
{
    const Pair *previous = find_pair(layout->job->previous, column->name),
               *copy = previous ? previous : find_pair(layout->job->latest, column->name);
    const Column *origin = copy ? table_find(layout->target, copy->value, NULL) : column;
    if (!origin || !is_personal(layout, origin))
        return NULL;
    return previous ? sql_piece(layout->writer, "unless_null", held, blank_for(layout, origin))
                    : blank_for(layout, origin);
}

static gboolean count_with_keys(const Dimension *dim, const char *table, const char *match, gint64 *count,
                                GError **error)
{
    return session_number(dim->session,
                          sql_statement(dim->writer, "count_joined", "query",
                                        sql_word(dim->writer, "all_keys"), "table", table, "match", match),
                          count, error);
}

static Joined to_keys(const Dimension *dim, const char *name, const char *table, const char *match)
{
    return joined_to(dim->writer, sql_plain(dim->writer, name), table, match);
}

static gboolean blank_versions(const Dimension *dim, gint64 *count, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *table = writer_value(writer, "target"), *match = target_key_equals(layout, "d", "c");
    if (!count_with_keys(dim, table, match, count, error) || dim->store->read_only)
        return !*error;
    Joined write = to_keys(dim, "blank_values", table, match);
    SqlList is_blank = sql_list(writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *held = target_column(layout, "d", column), *blank = blanked(layout, column, held);
        const char *value = blank          ? blank
            : column == layout->updated_at ? writes_to(layout, column).closed
            : column->updates_itself       ? held
                                           : NULL;
        if (value)
            joined_set_own(&write, sql_name(writer, column->name), value);
        sql_add(is_blank,
                !blank                                             ? NULL
                    : g_str_equal(blank, sql_word(writer, "null")) ? sql_piece(writer, "is_null", held)
                    : kind_is_text(column->kind)                   ? same_value(writer, column, held, blank)
                                                                   : NULL);
    }
    gint64 left = 0;
    return session_do(dim->session, joined_update(&write), error)
        && count_with_keys(
               dim, table,
               sql_piece(writer, "both", match, sql_piece(writer, "not_known", sql_all(is_blank))), &left,
               error)
        && (!left
            || error_set(error, ERROR_FAILED,
                         "%" G_GINT64_FORMAT
                         " versions of %s still hold their values; a trigger or a row policy may keep them",
                         left, dim->store->target->name));
}

static gboolean blank_own(const Dimension *dim, const char *purpose, gint64 *count, GError **error)
{
    const Layout *layout = dim->layout;
    Table *table;
    if (!describe_own_table(dim->store, purpose, &table, error) || !table)
        return !*error;
    const char *name = writer_value(dim->writer, purpose), *match = keys_equal(layout, "d", "c");
    if (!count_with_keys(dim, name, match, count, error) || dim->store->read_only)
        return !*error;
    Joined write = to_keys(dim, "blank_values", name, match);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        g_autofree char *copy = work_column_name('c', column->name);
        const char *blank = table_find(table, copy, NULL)
            ? blanked(layout, column, work_column(dim->writer, "d", column))
            : NULL;
        if (blank)
            joined_set_own(&write, work_column(dim->writer, NULL, column), blank);
    }
    if (write.assignments.items->len)
        return session_do(dim->session, joined_update(&write), error);
    statement_free(write.rows);
    return TRUE;
}

static gboolean take_reject(const Cursor *row, gpointer keys, GError **error)
{
    const Layout *layout = ((GivenKeys *)keys)->dim->layout;
    json_auto_t *values = json_loads(cursor_text(row, 1), JSON_ALLOW_NUL, NULL);
    g_auto(GStrv) parts = g_new0(char *, layout->key_count + 1);
    for (guint i = 0; i < layout->key_count; i++) {
        const char *key = FIELD_AT(layout, i)->column->name, *name;
        const Pair *renamed = find_pair(layout->job->target.renamed_columns, key);
        json_t *value;
        json_object_foreach(values, name, value) if (!parts[i]
                                                     && (names_alike(name, key)
                                                         || (renamed && names_alike(name, renamed->value))))
            parts[i] = value_to_text(value);
        if (!parts[i])
            return TRUE;
    }
    return given_keys_add(keys, cursor_number(row, 0), parts, error);
}

static Statement *page_of_rejects(Range range, gpointer keys)
{
    return sql_statement(((GivenKeys *)keys)->dim->writer, "read_target_rejects", RANGE_BOUNDS(range));
}

static gboolean send_page(G_GNUC_UNUSED Range range, gpointer keys, GError **error)
{
    return given_keys_send(keys, error);
}

/* A reject holds a whole source row, so it goes. Its key is compared as the target's. */
static gboolean delete_rejects(const Dimension *dim, gint64 *count, GError **error)
{
    Writer *writer = dim->writer;
    const char *table = writer_value(writer, "rejects_table");
    GivenKeys keys = {.dim = dim};
    Range all;
    if (!store_has_table(dim->store, "scdd_rejects"))
        return TRUE;
    if (!(given_keys_begin(&keys, error) && session_range(dim->session, table, &all, error)
          && session_read_pages(dim->session, all, &(Pager){page_of_rejects, take_reject, send_page, &keys},
                                error)
          && count_with_keys(dim, work_table(dim, WORK_ROWS), keys_equal(dim->layout, "d", "c"), count,
                             error)))
        return FALSE;
    if (dim->store->read_only || !*count)
        return TRUE;
    Joined drop = joined_to(writer, sql_plain(writer, "drop_erased_rejects"), table,
                            sql_piece(writer, "equal", "d.n", "c.source_row"));
    return session_do(dim->session, joined_delete(&drop), error);
}

/* A digest of the values would no longer match, and an engine's message may quote a row. */
static gboolean blank_records(const Dimension *dim, GError **error)
{
    json_auto_t *columns = json_object();
    for (guint i = 0; i < dim->layout->target->columns->len; i++) {
        const Column *column = table_column_at(dim->layout->target, i);
        if (blanked(dim->layout, column, ""))
            json_object_set_new(columns, column->name, json_true());
    }
    return record_edit_undo_states(dim->store, forget_stored_digests, columns, error)
        && session_do(dim->session, sql_plain(dim->writer, "blank_errors"), error);
}

static gboolean mark_erased(const Dimension *dim, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    if (!session_do(dim->session, sql_statement(writer, "add_erased_keys", "k_key", key_columns(layout, "k")),
                    error))
        return FALSE;
    Joined mark = to_keys(dim, "blank_values", writer_value(writer, "erased"), keys_equal(layout, "d", "c"));
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (!is_personal(layout, column))
            continue;
        joined_set_own(&mark, sql_name(writer, erased_mark(writer, column)), "1");
        joined_set_own(&mark, erased_value(layout, NULL, &(Field){.column = column}),
                       blank_for(layout, column));
    }
    return session_do(dim->session, joined_update(&mark), error);
}

gboolean blank_keys(const Dimension *dim, Traces *traces, GError **error)
{
    *traces = (Traces){0};
    return (!dim->layout->target->exists || blank_versions(dim, &traces->versions, error))
        && blank_own(dim, "memory", &traces->remembered, error)
        && blank_own(dim, "undo", &traces->journalled, error) && delete_rejects(dim, &traces->rejects, error)
        && (dim->store->read_only || (blank_records(dim, error) && mark_erased(dim, error)));
}

gboolean lift_keys(const Dimension *dim, gint64 *count, GError **error)
{
    const char *table = writer_value(dim->writer, "erased"), *match = keys_equal(dim->layout, "d", "c");
    *count = 0;
    if (!dim->layout->erased || !count_with_keys(dim, table, match, count, error) || dim->store->read_only)
        return !*error;
    Joined lift = to_keys(dim, "lift_erased_keys", table, match);
    return session_do(dim->session, joined_delete(&lift), error);
}

gboolean count_staged_keys(const Dimension *dim, const Input *input, gint64 *count, GError **error)
{
    Writer *writer = dim->writer;
    SqlList terms = sql_list(writer);
    for (guint i = 0; i < dim->layout->key_count; i++) {
        const Field *field = FIELD_AT(dim->layout, i);
        const Column *source = layout_source_of(input, field);
        const char *given = work_column(writer, "c", field->column),
                   *staged = raw_column(writer, "d", input, source);
        gboolean as_is = compares_as_is(writer, source, field->column);
        sql_add(terms,
                sql_piece(writer, "equal", as_is ? given : sql_piece(writer, "as_text", given),
                          as_is ? staged : sql_piece(writer, "as_text", staged)));
    }
    return (!input->remote
            || (work_begin(dim, WORK_RAW, error) && copy_raw(dim, input, NULL, NULL, count, error)))
        && count_with_keys(dim, input->remote ? work_table(dim, WORK_RAW) : source_relation(writer, input),
                           sql_all(terms), count, error);
}
