#include "source/shipment.h"

#include "base/error.h"
#include "layout/columns.h"
#include "sqlgen/list.h"

#include <string.h>

enum { MOST_BYTES = 512 << 10 };

typedef enum {
    AS_LITERALS,   /* in insert_values */
    AS_PARAMETERS, /* of insert_parameters, a row of them for each row */
    AS_ARRAYS,     /* of insert_arrays, a parameter for each column */
} Packing;

struct Shipment {
    Session *session;
    const char *table, *names;
    const Cell *cells;
    guint width, next;
    Packing packing;
    const char *values, *arrays; /* for a statement with parameters */
    GString **parts;             /* an array for each cell, or else all literals in the first */
    GString *literal;
    Parameters *parameters;
    gint64 held, most, on_their_way;
    gsize bytes;
    Sending *sending;
};

static gboolean could_send_in_bulk(const Session *session, const Cell *cells, guint width)
{
    /* A piece, such as X'00', may need a literal. */
    for (guint i = 0; i < width; i++)
        if (cells[i].piece)
            return FALSE;
    const char *bulk = dialect_fact(session->dialect, "bulk_drivers");
    g_autofree char *driver = db_driver_of(session->job->connection->odbc);
    return bulk && strstr(driver, bulk);
}

static gboolean choose_packing(Session *session, const Cell *cells, guint width, Packing *packing,
                               GError **error)
{
    gboolean shortcuts = !dialect_forbids_shortcuts(session->dialect);
    gint64 in_bulk = 0;
    if (shortcuts && could_send_in_bulk(session, cells, width)) {
        if (!session_number(session, sql_plain(session->writer, "takes_bulk"), &in_bulk, error))
            return FALSE;
        in_bulk = session_needs(session, in_bulk != 0);
    }
    *packing = in_bulk ? AS_PARAMETERS
        : shortcuts && sql_has(session->writer, "insert_arrays")
            && dialect_piece(session->dialect, "unnested")
        ? AS_ARRAYS
        : AS_LITERALS;
    return TRUE;
}

static void write_marks(Shipment *shipment)
{
    Writer *writer = shipment->session->writer;
    SqlList values = sql_list(writer), arrays = sql_list(writer);
    for (guint i = 0; i < shipment->width; i++) {
        const Cell *cell = &shipment->cells[i];
        if (shipment->packing == AS_PARAMETERS) {
            sql_add(values, "?");
            continue;
        }
        const char *text = sql_format(writer, "v%u", i);
        sql_add(arrays, sql_piece(writer, "unnested", "?", sql_number(writer, i)));
        sql_add(values,
                !cell->column     ? sql_piece(writer, "as_integer", text)
                    : cell->piece ? sql_piece(writer, cell->piece, text)
                                  : for_kind(writer, "convert", cell->column, text));
    }
    shipment->values = sql_commas(values);
    shipment->arrays = sql_commas(arrays);
}

Shipment *shipment_new(Session *session, const char *table, const char *names, const Cell *cells, guint width,
                       GError **error)
{
    Packing packing;
    if (!choose_packing(session, cells, width, &packing, error))
        return NULL;
    const char *most = dialect_fact(session->dialect, "rows_in_values");
    Shipment *shipment = g_new(Shipment, 1);
    *shipment = (Shipment){session,
                           table,
                           names,
                           cells,
                           width,
                           .packing = packing,
                           .parts = g_new(GString *, width),
                           .literal = g_string_new(NULL),
                           .parameters = parameters_new(width),
                           .most = most ? g_ascii_strtoll(most, NULL, 10) : 1};
    for (guint i = 0; i < width; i++)
        shipment->parts[i] = g_string_new(NULL);
    if (shipment->packing != AS_LITERALS) {
        write_marks(shipment);
        shipment->most = G_MAXINT64;
    }
    return shipment;
}

/* A line feed is escaped too, or a driver that is told to convert line ends would. */
static void append_element(GString *array, const char *text)
{
    g_string_append_c(array, '"');
    for (gsize plain; text[plain = strcspn(text, "\"\\\n")]; text += plain + 1)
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
    if (shipment->packing == AS_PARAMETERS) {
        parameters_add(shipment->parameters, text, length);
        shipment->bytes += length + sizeof length;
        return;
    }
    const Cell *cell = &shipment->cells[position];
    gboolean in_array = shipment->packing == AS_ARRAYS;
    GString *out = shipment->parts[in_array ? position : 0];
    gsize before = out->len;
    if (in_array)
        g_string_append_c(out, shipment->held ? ',' : '{');
    else
        g_string_append(out, position ? "," : shipment->held ? "),(" : "(");
    if (!text || !cell->column)
        g_string_append(out, text ? text : "NULL");
    else if (in_array)
        append_element(out, text);
    else
        append_literal(shipment, cell, out, text, length);
    shipment->bytes += out->len - before;
}

static Statement *batch_statement(const Shipment *shipment)
{
    Writer *writer = shipment->session->writer;
    if (shipment->packing == AS_LITERALS)
        return sql_statement(writer, "insert_values", "table", shipment->table, "names", shipment->names,
                             "rows",
                             shipment->held ? g_string_append_c(shipment->parts[0], ')')->str : "(NULL)");
    return sql_statement(writer, shipment->packing == AS_ARRAYS ? "insert_arrays" : "insert_parameters",
                         "table", shipment->table, "names", shipment->names, "values", shipment->values,
                         "arrays", shipment->arrays);
}

static Parameters *take_parameters(Shipment *shipment)
{
    if (shipment->packing == AS_LITERALS)
        return NULL;
    for (guint i = 0; shipment->packing == AS_ARRAYS && i < shipment->width; i++) {
        const GString *array = g_string_append_c(shipment->parts[i], '}');
        parameters_add(shipment->parameters, array->str, array->len);
    }
    Parameters *full = shipment->parameters;
    shipment->parameters = parameters_new(shipment->width);
    return full;
}

/* ODBC lets a driver report success when only some rows of parameters went in. */
static gboolean await_batch(Shipment *shipment, GError **error)
{
    gint64 written = 0, sent = shipment->on_their_way;
    return !shipment->sending
        || (session_await(g_steal_pointer(&shipment->sending), &written, error)
            && (shipment->packing != AS_PARAMETERS || session_needs(shipment->session, written == sent)
                || error_set(error, ERROR_FAILED,
                             "only %" G_GINT64_FORMAT " of a batch of %" G_GINT64_FORMAT
                             " rows of the source could be copied",
                             written, sent)));
}

static gboolean send_batch(Shipment *shipment, GError **error)
{
    g_autoptr(Statement) statement = batch_statement(shipment);
    if (!await_batch(shipment, error))
        return FALSE;
    Parameters *parameters = take_parameters(shipment);
    shipment->on_their_way = shipment->held;
    for (guint i = 0; i < shipment->width; i++)
        g_string_truncate(shipment->parts[i], 0);
    shipment->held = 0;
    shipment->bytes = 0;
    /* One row takes less time than a thread. */
    if (shipment->most == 1)
        return session_do(shipment->session, g_steal_pointer(&statement), error);
    shipment->sending = session_start(shipment->session, g_steal_pointer(&statement), parameters, error);
    return shipment->sending != NULL;
}

gboolean shipment_end_row(Shipment *shipment, GError **error)
{
    g_assert(shipment->next == shipment->width);
    shipment->next = 0;
    return (++shipment->held < shipment->most && shipment->bytes < MOST_BYTES) || send_batch(shipment, error);
}

gboolean shipment_finish(Shipment *shipment, GError **error)
{
    return (!session_needs(shipment->session, shipment->held > 0) || send_batch(shipment, error))
        && await_batch(shipment, error);
}

void shipment_free(Shipment *shipment)
{
    await_batch(shipment, NULL);
    for (guint i = 0; i < shipment->width; i++)
        g_string_free(shipment->parts[i], TRUE);
    g_free(shipment->parts);
    g_string_free(shipment->literal, TRUE);
    parameters_free(shipment->parameters);
    g_free(shipment);
}
