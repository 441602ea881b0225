#include "db/parameters.h"

#include "db/driver.h"

#include <string.h>

struct Parameters {
    guint width;
    GString *bytes;
    GArray *lengths; /* of SQLLEN, where SQL_NULL_DATA is NULL */
};

Parameters *parameters_new(guint width)
{
    Parameters *parameters = g_new(Parameters, 1);
    *parameters = (Parameters){width, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(SQLLEN))};
    return parameters;
}

void parameters_add(Parameters *parameters, const char *text, gsize length)
{
    SQLLEN indicator = text ? (SQLLEN)length : SQL_NULL_DATA;
    g_array_append_val(parameters->lengths, indicator);
    if (text)
        g_string_append_len(parameters->bytes, text, indicator);
}

void parameters_free(Parameters *parameters)
{
    g_string_free(parameters->bytes, TRUE);
    g_array_unref(parameters->lengths);
    g_free(parameters);
}

/* ODBC takes an array for each column, whose elements are all as long as the longest. */
typedef struct {
    SQLLEN size;
    char *values;
    SQLLEN *lengths;
} Bound;

/* Sizes the columns for as many rows as fit, so that one long value does not widen thousands. */
static guint rows_that_fit(const SQLLEN *lengths, guint rows, Bound *columns, guint width)
{
    enum { MOST_BYTES = 2 << 20 };
    for (guint row = 0; row < rows; row++, lengths += width) {
        gint64 size = 0;
        for (guint i = 0; i < width; i++)
            size += MAX(columns[i].size, lengths[i] + 1);
        if (row && size * (row + 1) > MOST_BYTES)
            return row;
        for (guint i = 0; i < width; i++)
            columns[i].size = MAX(columns[i].size, MAX(lengths[i], 0) + 1);
    }
    return rows;
}

/* Returns the bytes that follow those of the rows. */
static const char *spread(const char *bytes, const SQLLEN *lengths, guint rows, Bound *columns, guint width)
{
    for (guint i = 0; i < width; i++) {
        columns[i].values = g_malloc0_n(rows, columns[i].size);
        columns[i].lengths = g_new(SQLLEN, rows);
    }
    for (guint row = 0; row < rows; row++)
        for (guint i = 0; i < width; i++, lengths++) {
            columns[i].lengths[row] = *lengths;
            memcpy(columns[i].values + row * columns[i].size, bytes, MAX(*lengths, 0));
            bytes += MAX(*lengths, 0);
        }
    return bytes;
}

static gboolean send_bound(Db *db, const char *sql, const Bound *columns, guint width, guint rows,
                           gint64 *written, GError **error)
{
    SQLHSTMT statement = db_take_statement(db, error);
    if (!statement)
        return FALSE;
    gboolean bound =
        SQL_SUCCEEDED(SQLSetStmtAttr(statement, SQL_ATTR_PARAMSET_SIZE, GSIZE_TO_POINTER(rows), 0));
    for (guint i = 0; bound && i < width; i++)
        bound = SQL_SUCCEEDED(SQLBindParameter(statement, i + 1, SQL_PARAM_INPUT, SQL_C_CHAR, SQL_VARCHAR,
                                               columns[i].size, 0, columns[i].values, columns[i].size,
                                               columns[i].lengths));
    SQLLEN count = 0;
    gboolean sent =
        bound ? db_send(db, statement, sql, error) : db_fail(db, SQL_HANDLE_STMT, statement, error);
    if (sent)
        SQLRowCount(statement, &count);
    *written += MAX(count, 0);
    db_release_statement(statement);
    return sent;
}

gboolean db_execute_for_each(Db *db, const char *sql, const Parameters *parameters, gint64 *rows,
                             GError **error)
{
    guint width = parameters->width, all = parameters->lengths->len / width;
    const char *bytes = parameters->bytes->str;
    gboolean sent = TRUE;
    *rows = 0;
    for (guint done = 0, some; sent && done < all; done += some) {
        const SQLLEN *lengths = &g_array_index(parameters->lengths, SQLLEN, (gsize)done * width);
        g_autofree Bound *columns = g_new0(Bound, width);
        some = rows_that_fit(lengths, all - done, columns, width);
        bytes = spread(bytes, lengths, some, columns, width);
        sent = send_bound(db, sql, columns, width, some, rows, error);
        for (guint i = 0; i < width; i++) {
            g_free(columns[i].values);
            g_free(columns[i].lengths);
        }
    }
    return sent;
}
