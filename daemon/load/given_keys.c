#include "load/given_keys.h"

#include "layout/columns.h"
#include "source/fitness.h"
#include "store/work.h"

#include <string.h>

gboolean given_keys_begin(GivenKeys *keys, GError **error)
{
    keys->rows = writer_own(keys->dim->writer, g_ptr_array_new_with_free_func(g_free), g_ptr_array_unref);
    return work_begin(keys->dim, WORK_ROWS, error);
}

/* FALSE if the column would not hold the text as it is: a key must never be rounded into another. */
static gboolean append_part(const Dimension *dim, const Column *column, const char *written, GString *out)
{
    g_autofree char *text = kind_is_number(column->kind) ? g_strstrip(g_strdup(written)) : g_strdup(written);
    TimeText room;
    if (column->kind == KIND_BOOLEAN || (!*column->type && is_number(text))) {
        const char *literal = literal_for(dim->writer, column, text);
        return literal && g_string_append(out, literal);
    }
    const char *fitted =
        fit_value(&(Landing){column, dim->session->dialect, dim->job->timezone, FALSE, FALSE}, text,
                  strlen(text), &room);
    g_autoptr(GString) literal = g_string_new(NULL);
    if (fitted)
        sql_append_text(dim->writer, literal, fitted, strlen(fitted));
    sql_append(dim->writer, out, column->kind == KIND_BINARY ? "imported_binary" : "imported", literal->str);
    return fitted != NULL;
}

gboolean given_keys_add(const GivenKeys *keys, gint64 number, GStrv parts, GError **error)
{
    g_autoptr(GString) row = g_string_append(g_string_new("("), number_text(number).text);
    for (guint i = 0; parts[i]; i++)
        if (!append_part(keys->dim, FIELD_AT(keys->dim->layout, i)->column, parts[i],
                         g_string_append_c(row, ',')))
            return !keys->refused || keys->refused(number, keys->data, error);
    g_ptr_array_add(keys->rows, g_string_free(g_string_append_c(g_steal_pointer(&row), ')'), FALSE));
    return TRUE;
}

static gboolean send_some(const GivenKeys *keys, guint from, guint count, GError **error)
{
    const Dimension *dim = keys->dim;
    g_autoptr(GString) rows = g_string_new(NULL);
    gboolean refused;
    for (guint i = from; i < from + count; i++)
        g_string_append(g_string_append(rows, i > from ? "," : ""), keys->rows->pdata[i]);
    if (!session_attempt(dim->session, sql_statement(dim->writer, "insert_given_keys", "given", rows->str),
                         NULL, &refused, error))
        return FALSE;
    if (refused && count > 1)
        return send_some(keys, from, count / 2, error)
            && send_some(keys, from + count / 2, count - count / 2, error);
    return !refused || !keys->refused
        || keys->refused(g_ascii_strtoll(rows->str + 1, NULL, 10), keys->data, error);
}

gboolean given_keys_send(const GivenKeys *keys, GError **error)
{
    guint most = g_ascii_strtoull(dialect_fact(keys->dim->session->dialect, "rows_in_values"), NULL, 10);
    for (guint from = 0; from < keys->rows->len; from += most)
        if (!send_some(keys, from, MIN(most, keys->rows->len - from), error))
            return FALSE;
    g_ptr_array_set_size(keys->rows, 0);
    return TRUE;
}
