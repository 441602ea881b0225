#include "command/show.h"

#include "base/error.h"
#include "base/names.h"
#include "command/open.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/lock.h"
#include "store/values.h"
#include "store/work.h"

Statement *copy_versions(const Layout *layout, GStrv key, Moment as_of, GError **error)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer), names = sql_list(writer), values = sql_list(writer);
    for (guint i = 0; key[i]; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        const char *literal = literal_for(writer, column, key[i]);
        if (!literal) {
            error_set(error, ERROR_WRONG, "the key's column %s is %s, and cannot hold \"%s\"", column->name,
                      column->type, key[i]);
            return NULL;
        }
        sql_add(terms, sql_piece(writer, "equal", target_column(layout, "d", column), literal));
    }
    if (as_of.set) {
        sql_add(terms, writer_value(writer, "d_has_key"));
        sql_add(terms, holds_at(layout, time_literal(layout, layout_time(layout, as_of))));
    }
    for (guint i = 0; i < layout->target->columns->len; i++) {
        sql_add(names, work_column(writer, NULL, table_column_at(layout->target, i)));
        sql_add(values, target_column(layout, "d", table_column_at(layout->target, i)));
    }
    const char *order = layout->plain
        ? ""
        : sql_format(
            writer, ", %s",
            sql_piece(writer, "version_order", writer_value(writer, "d_start"), version_end(layout, "d")));
    return sql_statement(writer, "copy_versions", "names", sql_commas(names), "values", sql_commas(values),
                         "end", version_end(layout, "d"), "is_delete", version_is_tombstone(layout), "filter",
                         sql_all(terms), "order", order);
}

Statement *list_versions(const Layout *layout, Range range)
{
    SqlList values = sql_list(layout->writer);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        sql_add(values, for_kind(layout->writer, "shown", column, work_column(layout->writer, "w", column)));
    }
    return sql_statement(
        layout->writer, "list_versions", "start", sql_piece(layout->writer, "time_text", "w.starts"), "end",
        sql_piece(layout->writer, "time_text", "w.ends"), "values", sql_commas(values), RANGE_BOUNDS(range));
}

typedef struct {
    const Dimension *dim;
    GStrv own_columns;
    VersionListener listener;
    gpointer data;
} Showing;

static Statement *page_of_versions(Range range, gpointer showing)
{
    return list_versions(((Showing *)showing)->dim->layout, range);
}

static gboolean show_version(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { START, END, TOMBSTONE, VALUES };
    const Showing *showing = data;
    const Layout *layout = showing->dim->layout;
    json_auto_t *values = json_object(), *key = json_object();
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        json_object_set_new(values, column->name, value_to_json(column, cursor_text(row, VALUES + i)));
    }
    for (guint i = 0; i < layout->key_count; i++)
        json_object_set(key, FIELD_AT(layout, i)->column->name,
                        json_object_get(values, FIELD_AT(layout, i)->column->name));
    ShownVersion version = {values,     key,        showing->own_columns,
                            MICROS_MIN, MICROS_MAX, cursor_number(row, TOMBSTONE) != 0};
    parse_database_time(cursor_text(row, START), &version.start, NULL);
    if (cursor_text(row, END))
        parse_database_time(cursor_text(row, END), &version.end, NULL);
    showing->listener(&version, showing->data);
    return TRUE;
}

static GStrv own_columns_of(const Layout *layout)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < layout->target->columns->len; i++)
        if (layout_is_own(layout, table_column_at(layout->target, i)))
            g_strv_builder_add(names, table_column_at(layout->target, i)->name);
    return g_strv_builder_end(names);
}

gboolean check_key_parts(const Job *job, GStrv key, GError **error)
{
    guint given = g_strv_length(key);
    if (given == names_count(job->key))
        return TRUE;
    g_autofree char *columns = g_strjoinv(" ", job->key);
    error_set(error, ERROR_WRONG, "the key has %u %s, and %u %s given", names_count(job->key),
              job->key[1] ? "columns" : "column", given, given == 1 ? "value was" : "values were");
    return error_hint(error, "give one value for each of: %s", columns);
}

gboolean show_job(const Job *job, GStrv key, Moment as_of, VersionListener listener, gpointer data,
                  GError **error)
{
    if (key[0] && !check_key_parts(job, key, error))
        return FALSE;
    g_autoptr(Store) store = store_open(job, TO_READ, NULL, error);
    const Dimension *dim = store ? open_target_alone(store, error) : NULL;
    if (!(dim && work_prepare(dim, error) && begin_transaction(dim, error)
          && work_begin(dim, WORK_COPY, error)))
        return FALSE;
    g_auto(GStrv) own_columns = own_columns_of(dim->layout);
    Statement *copy = copy_versions(dim->layout, key, as_of, error);
    Range range;
    return copy && session_do(dim->session, copy, error)
        && session_range(dim->session, work_table(dim, WORK_COPY), &range, error)
        && session_read_pages(
               dim->session, range,
               &(Pager){page_of_versions, show_version, NULL, &(Showing){dim, own_columns, listener, data}},
               error);
}
