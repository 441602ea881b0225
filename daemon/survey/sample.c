#include "survey/sample.h"

#include "layout/columns.h"
#include "sqlgen/list.h"

#include <string.h>

/* Enough to show a table's conventions, and little enough to hold in memory. */
#define SAMPLE_ROWS "200000"

const char *column_names(const Surveyor *surveyor, const GPtrArray *columns)
{
    SqlList names = sql_list(surveyor->session->writer);
    for (guint i = 0; i < columns->len; i++)
        sql_add(names, ((const Column *)columns->pdata[i])->name);
    return sql_join(names, ", ");
}

static const Column *namesake(const Table *table, const Column *column)
{
    return column ? table_find(table, column->name, NULL) : NULL;
}

static SqlList members(Writer *writer, const Table *table, const GPtrArray *columns)
{
    SqlList list = sql_list(writer);
    for (guint i = 0; i < columns->len; i++)
        sql_add(list, sql_member(writer, "d", namesake(table, columns->pdata[i])->name));
    return list;
}

static const char *none_is_null(SqlList values)
{
    SqlList terms = sql_list(values.writer);
    for (guint i = 0; i < values.items->len; i++)
        sql_add(terms, sql_piece(values.writer, "is_not_null", values.items->pdata[i]));
    return sql_all(terms);
}

static gboolean finds_a_row(const Surveyor *surveyor, Statement *statement, gboolean *found, GError **error)
{
    gint64 one = 0;
    gboolean asked = session_number(surveyor->session, statement, &one, error);
    *found = one != 0;
    return asked;
}

gboolean has_repeats(const Surveyor *surveyor, const Table *table, const GPtrArray *columns,
                     gboolean *repeats, GError **error)
{
    Writer *writer = surveyor->session->writer;
    SqlList grouped = members(writer, table, columns);
    return finds_a_row(surveyor,
                       sql_statement(writer, "survey_repeats", "table", sql_table(writer, table), "condition",
                                     none_is_null(grouped), "grouped", sql_commas(grouped), "most", "1"),
                       repeats, error);
}

gboolean has_nulls(const Surveyor *surveyor, const Table *table, const Column *column, gboolean *nulls,
                   GError **error)
{
    Writer *writer = surveyor->session->writer;
    const char *is_null = sql_piece(writer, "is_null", sql_member(writer, "d", column->name));
    return finds_a_row(surveyor,
                       sql_statement(writer, "any_row", "table", sql_table(writer, table), "condition",
                                     is_null, "most", "1"),
                       nulls, error);
}

enum { AT_START, AT_END, AT_CHANGED, AT_CURRENT, AT_DELETED, AT_NUMBER, AT_KEY };

typedef struct {
    GArray *rows;
    GStringChunk *texts;
} Sampling;

/* A value that is no time is the run's to refuse; here it is just no evidence. */
static Micros time_in(const Cursor *row, guint column, Micros for_null)
{
    Micros time = MICROS_MIN;
    if (!cursor_text(row, column))
        return for_null;
    return parse_database_time(cursor_text(row, column), &time, NULL) ? time : MICROS_MIN;
}

static const char *text_in(const Sampling *sampling, const Cursor *row, guint column)
{
    g_autofree char *text = g_strdup(cursor_text(row, column));
    return text ? g_string_chunk_insert_const(sampling->texts, g_strchomp(text)) : NULL;
}

static gboolean take_sampled(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Sampling *sampling = data;
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = AT_KEY; i < cursor_width(row); i++)
        g_string_append_printf(key, "%zu:%s", cursor_length(row, i), cursor_text(row, i));
    Sampled sampled = {.key = g_string_chunk_insert_const(sampling->texts, key->str),
                       .start = time_in(row, AT_START, MICROS_MIN),
                       .end = time_in(row, AT_END, MICROS_MAX),
                       .changed_at = time_in(row, AT_CHANGED, MICROS_MIN),
                       .current = text_in(sampling, row, AT_CURRENT),
                       .deleted = text_in(sampling, row, AT_DELETED),
                       .number = cursor_number(row, AT_NUMBER),
                       .date_only = cursor_length(row, AT_START) == strlen("2024-01-31")};
    g_array_append_val(sampling->rows, sampled);
    return TRUE;
}

static const char *shown(Writer *writer, const Column *column)
{
    return column ? for_kind(writer, "shown", column, sql_member(writer, "d", column->name))
                  : null_like(writer, NULL);
}

/* Rows with a NULL key, such as an "unknown" member, follow no convention and are left out. */
static gboolean sample(Surveyor *surveyor, const Table *table, const Column *const columns[AT_KEY],
                       GArray *rows, GError **error)
{
    Writer *writer = surveyor->session->writer;
    if (!surveyor->key->len || !table->exists)
        return TRUE;
    SqlList values = sql_list(writer), order = members(writer, table, surveyor->key);
    const char *has_key = none_is_null(order);
    for (int i = 0; i < AT_KEY; i++)
        sql_add(values, shown(writer, columns[i]));
    for (guint i = 0; i < surveyor->key->len; i++)
        sql_add(values, shown(writer, namesake(table, surveyor->key->pdata[i])));
    if (columns[AT_START])
        sql_add(order, sql_member(writer, "d", columns[AT_START]->name));
    if (columns[AT_END]) {
        const char *end = sql_member(writer, "d", columns[AT_END]->name);
        sql_add(order, sql_piece(writer, "choose", sql_piece(writer, "is_null", end), "1", "0"));
        sql_add(order, end);
    }
    return session_read(surveyor->session,
                        sql_statement(writer, "survey_rows", "table", sql_table(writer, table), "values",
                                      sql_commas(values), "condition", has_key, "order", sql_commas(order),
                                      "most", SAMPLE_ROWS),
                        take_sampled, &(Sampling){rows, surveyor->texts}, error);
}

gboolean sample_versions(Surveyor *surveyor, GError **error)
{
    const Column **own = surveyor->own;
    const Column *columns[AT_KEY] = {
        own[USE_START],   own[USE_END],     namesake(surveyor->target, surveyor->changed_at),
        own[USE_CURRENT], own[USE_DELETED], own[USE_NUMBER]};
    g_array_set_size(surveyor->versions, 0);
    return sample(surveyor, surveyor->target, columns, surveyor->versions, error);
}

GArray *sample_source(Surveyor *surveyor, GError **error)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Sampled));
    const Column *columns[AT_KEY] = {[AT_CHANGED] = surveyor->changed_at};
    return sample(surveyor, surveyor->source, columns, rows, error) ? g_steal_pointer(&rows) : NULL;
}
