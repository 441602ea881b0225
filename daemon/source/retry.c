#include "source/retry.h"

#include "session/inserter.h"
#include "session/pages.h"
#include "source/fitness.h"
#include "source/relation.h"
#include "sqlgen/joined.h"
#include "store/values.h"
#include "store/work.h"

#include <string.h>

typedef struct {
    const Dimension *dim;
    const Input *input;
    Inserter inserter;
    GPtrArray *rows; /* the values of this page, which cannot be sent while it is read */
} Retrying;

/* FALSE if the value cannot come back as it was. */
static gboolean append_value(const Retrying *retrying, const Column *column, const json_t *value,
                             GString *out)
{
    Writer *writer = retrying->dim->writer;
    g_autofree char *text = json_is_object(value) ? NULL : value_to_text(value);
    TimeText room;
    if (!text || json_is_boolean(value)) {
        sql_append(writer, out, json_is_true(value) ? "true" : text ? "false" : "null", NULL);
        return !json_is_object(value);
    }
    if (retrying->input->remote
        && !fit_value(&(Landing){column, writer_dialect(writer), retrying->dim->job->timezone, FALSE, TRUE},
                      text, strlen(text), &room))
        return FALSE;
    g_autoptr(GString) literal = g_string_new(json_is_number(value) ? text : NULL);
    if (!json_is_number(value))
        sql_append_text(writer, literal, text, strlen(text));
    if (column->kind == KIND_BINARY)
        sql_append(writer, out, "imported_binary", literal->str);
    else
        g_string_append(out, literal->str);
    return TRUE;
}

static gboolean is_read(const Layout *layout, const Input *input, const Column *column)
{
    for (guint i = 0; i < layout->fields->len; i++)
        if (layout_source_of(input, FIELD_AT(layout, i)) == column)
            return TRUE;
    return column == input->time || column == input->deleted_when
        || g_ptr_array_find(input->order, column, NULL);
}

/* A row that lacks a column which the job now reads stays where it is. */
static gboolean take_reject(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Retrying *retrying = data;
    const Input *input = retrying->input;
    json_auto_t *values = json_loads(cursor_text(row, 1), 0, NULL);
    const char *feed = json_string_value(json_object_get(values, "scdd_feed"));
    g_autoptr(GString) out = g_string_new(NULL);
    gboolean whole = values && (feed ? g_strcmp0(feed, input->feed) == 0 : input->part == 0);
    g_string_printf(out, "%u,'%s'", input->part, cursor_text(row, 0));
    for (guint i = 0; whole && i < input->shape->columns->len; i++) {
        const Column *column = table_column_at(input->shape, i);
        const json_t *value = json_object_get(values, column->name);
        const Pair *renamed =
            value ? NULL : find_pair(retrying->dim->job->target.renamed_columns, column->name);
        value = renamed ? json_object_get(values, renamed->value) : value;
        gboolean matters = is_read(retrying->dim->layout, input, column);
        whole = (value || !matters)
            && append_value(retrying, column, value ? value : json_null(), g_string_append_c(out, ','));
    }
    if (whole)
        g_ptr_array_add(retrying->rows, g_string_free(g_steal_pointer(&out), FALSE));
    return TRUE;
}

static Statement *page_of_rejects(Range range, gpointer retrying)
{
    return sql_statement(((Retrying *)retrying)->dim->writer, "read_rejected_rows", RANGE_BOUNDS(range));
}

static gboolean send_page(G_GNUC_UNUSED Range range, gpointer data, GError **error)
{
    Retrying *retrying = data;
    for (guint i = 0; i < retrying->rows->len; i++) {
        inserter_begin_row(&retrying->inserter);
        g_string_append(retrying->inserter.values, retrying->rows->pdata[i]);
        inserter_end_row(&retrying->inserter);
    }
    g_ptr_array_set_size(retrying->rows, 0);
    return inserter_flush(&retrying->inserter, error);
}

gboolean add_rejected_rows(const Dimension *dim, gint64 *last_fresh, GError **error)
{
    Writer *writer = dim->writer;
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(g_free);
    Range fresh, rejects = {1, 0};
    gboolean added = session_range(dim->session, work_table(dim, WORK_RAW), &fresh, error)
        && (!store_has_table(dim->store, "scdd_rejects")
            || session_range(dim->session, writer_value(writer, "rejects_table"), &rejects, error));
    *last_fresh = fresh.last;
    for (guint i = 0; added && i < dim->layout->inputs->len; i++) {
        Retrying retrying = {dim, INPUT_AT(dim->layout, i), .rows = rows};
        inserter_init(&retrying.inserter, dim->session, work_table(dim, WORK_RAW),
                      sql_format(writer, "part, address, %s", source_values(writer, retrying.input, NULL)));
        added = session_read_pages(dim->session, rejects,
                                   &(Pager){page_of_rejects, take_reject, send_page, &retrying}, error);
        inserter_clear(&retrying.inserter);
    }
    return added;
}

gboolean drop_cured_rejects(const Dimension *dim, gint64 last_fresh, GError **error)
{
    Writer *writer = dim->writer;
    Joined drop = joined_to(
        writer,
        sql_statement(writer, "drop_cured_rejects", "listed", sql_piece(writer, "as_integer", "r.address"),
                      "last", number_text(last_fresh).text),
        writer_value(writer, "rejects_table"), sql_piece(writer, "equal", "d.n", "c.listed"));
    return session_do(dim->session, joined_delete(&drop), error);
}
