#include "source/shipment.h"

#include "layout/columns.h"
#include "sqlgen/list.h"

#include <string.h>

enum { MOST_BYTES = 512 << 10 };

struct Shipment {
    Session *session;
    const char *table, *names;
    const Cell *cells;
    guint width, next;
    const char *unpacked; /* the values of insert_arrays; NULL if the rows go as VALUES */
    GString **parts;      /* an array for each cell, or else all rows in the first */
    GString *literal;
    gint64 held, most;
    gsize bytes;
    Sending *sending;
};

static const char *unpacked_values(Writer *writer, const Cell *cells, guint width)
{
    SqlList values = sql_list(writer);
    for (guint i = 0; i < width; i++) {
        const char *text = sql_format(writer, "v%u", i);
        sql_add(values,
                !cells[i].column     ? sql_piece(writer, "as_integer", text)
                    : cells[i].piece ? sql_piece(writer, cells[i].piece, text)
                                     : for_kind(writer, "convert", cells[i].column, text));
    }
    return sql_commas(values);
}

Shipment *shipment_new(Session *session, const char *table, const char *names, const Cell *cells, guint width)
{
    const char *most = dialect_fact(session->dialect, "rows_in_values");
    Shipment *shipment = g_new(Shipment, 1);
    *shipment = (Shipment){session,
                           table,
                           names,
                           cells,
                           width,
                           .parts = g_new(GString *, width),
                           .literal = g_string_new(NULL),
                           .most = most ? g_ascii_strtoll(most, NULL, 10) : 1};
    for (guint i = 0; i < width; i++)
        shipment->parts[i] = g_string_new(NULL);
    if (sql_has(session->writer, "insert_arrays") && !dialect_has_users_statements(session->dialect)) {
        shipment->unpacked = unpacked_values(session->writer, cells, width);
        shipment->most = G_MAXINT64;
    }
    return shipment;
}

static void append_element(GString *array, const char *text)
{
    g_string_append_c(array, '"');
    for (gsize plain; text[plain = strcspn(text, "\"\\")]; text += plain + 1)
        g_string_append_c(g_string_append_c(g_string_append_len(array, text, (gssize)plain), '\\'),
                          text[plain]);
    g_string_append_c(g_string_append(array, text), '"');
}

static void append_literal(const Shipment *shipment, const Cell *cell, GString *out, const char *text,
                           gsize length)
{
    Writer *writer = shipment->session->writer;
    sql_append_text(writer, cell->piece ? g_string_truncate(shipment->literal, 0) : out, text, length);
    if (cell->piece)
        sql_append(writer, out, cell->piece, shipment->literal->str);
}

void shipment_add(Shipment *shipment, const char *text, gsize length)
{
    guint position = shipment->next++;
    const Cell *cell = &shipment->cells[position];
    GString *out = shipment->parts[shipment->unpacked ? position : 0];
    gsize before = out->len;
    if (shipment->unpacked)
        g_string_append_c(out, shipment->held ? ',' : '{');
    else
        g_string_append(out, position ? "," : shipment->held ? "),(" : "(");
    if (!text || !cell->column)
        g_string_append(out, text ? text : "NULL");
    else if (shipment->unpacked)
        append_element(out, text);
    else
        append_literal(shipment, cell, out, text, length);
    shipment->bytes += out->len - before;
}

static Statement *insert_arrays(const Shipment *shipment)
{
    Writer *writer = shipment->session->writer;
    g_autoptr(GString) arrays = g_string_new(NULL);
    for (guint i = 0; i < shipment->width; i++) {
        GString *array = g_string_append(shipment->parts[i], shipment->held ? "}" : "{}");
        sql_append_text(writer, g_string_truncate(shipment->literal, 0), array->str, array->len);
        sql_append(writer, g_string_append(arrays, i ? ", " : ""), "unnested", shipment->literal->str,
                   number_text(i).text);
    }
    return sql_statement(writer, "insert_arrays", "table", shipment->table, "names", shipment->names,
                         "values", shipment->unpacked, "arrays", arrays->str);
}

static Statement *take_batch(Shipment *shipment)
{
    Statement *statement = shipment->unpacked
        ? insert_arrays(shipment)
        : sql_statement(shipment->session->writer, "insert_values", "table", shipment->table, "names",
                        shipment->names, "rows",
                        shipment->held ? g_string_append_c(shipment->parts[0], ')')->str : "(NULL)");
    for (guint i = 0; i < shipment->width; i++)
        g_string_truncate(shipment->parts[i], 0);
    shipment->held = 0;
    shipment->bytes = 0;
    return statement;
}

static gboolean await_batch(Shipment *shipment, GError **error)
{
    return !shipment->sending || session_await(g_steal_pointer(&shipment->sending), error);
}

gboolean shipment_end_row(Shipment *shipment, GError **error)
{
    g_assert(shipment->next == shipment->width);
    shipment->next = 0;
    if (++shipment->held < shipment->most && shipment->bytes < MOST_BYTES)
        return TRUE;
    /* One row takes less time than a thread. */
    if (shipment->most == 1)
        return shipment_finish(shipment, error);
    g_autoptr(Statement) batch = take_batch(shipment);
    return await_batch(shipment, error)
        && (shipment->sending = session_start(shipment->session, g_steal_pointer(&batch), error));
}

gboolean shipment_finish(Shipment *shipment, GError **error)
{
    return await_batch(shipment, error)
        && (!session_needs(shipment->session, shipment->held > 0)
            || session_do(shipment->session, take_batch(shipment), error));
}

void shipment_free(Shipment *shipment)
{
    await_batch(shipment, NULL);
    for (guint i = 0; i < shipment->width; i++)
        g_string_free(shipment->parts[i], TRUE);
    g_free(shipment->parts);
    g_string_free(shipment->literal, TRUE);
    g_free(shipment);
}
