#include "source/transfer.h"

#include "base/error.h"
#include "base/json.h"

#include "session/pages.h"
#include "source/checksum.h"
#include "source/fitness.h"
#include "source/relation.h"
#include "source/remote.h"
#include "source/shipment.h"
#include "source/watermark.h"
#include "store/work.h"

#include <string.h>

/* What becomes of one column. */
typedef struct {
    Landing landing;

    int fault; /* for a value that does not fit: negative if a delete does not mind it, and 0 if nothing does
                */
} Route;

typedef struct {
    const Dimension *dim;
    const Input *input;
    const Route *routes;
    const char *values; /* the remote query's */
    Shipment *shipment;
    gint64 rows;
} Transfer;

static void add_number(const Transfer *transfer, gint64 number)
{
    NumberText room = {"0"};
    if (number)
        room = number_text(number);
    shipment_add(transfer->shipment, room.text, strlen(room.text));
}

/* A value that does not fit arrives as NULL, and beside the row in JSON, for the rejects. */
static gboolean send_row(const Cursor *row, gpointer data, GError **error)
{
    enum { ROWS_BETWEEN_REPORTS = 10000 };
    Transfer *transfer = data;
    json_auto_t *unfit = NULL;
    int fault = 0;
    add_number(transfer, transfer->input->part);
    for (guint i = 0; i < transfer->input->shape->columns->len; i++) {
        const Route *route = &transfer->routes[i];
        TimeText room;
        const char *text = cursor_text(row, i),
                   *fitted = text ? fit_value(&route->landing, text, cursor_length(row, i), &room) : NULL;
        shipment_add(transfer->shipment, fitted,
                     fitted && fitted != text ? strlen(fitted) : cursor_length(row, i));
        if (fitted || !text)
            continue;
        unfit = unfit ? unfit : json_object();
        json_object_set_new(unfit, route->landing.column->name, bytes_to_json(text, cursor_length(row, i)));
        fault = !fault || route->fault > MAX(fault, 0) ? route->fault : fault;
    }
    g_autofree char *json = unfit ? json_text(unfit) : NULL;
    add_number(transfer, fault);
    shipment_add(transfer->shipment, json, json ? strlen(json) : 0);
    if (++transfer->rows % ROWS_BETWEEN_REPORTS == 0)
        session_stage(transfer->dim->session, "copying the source", transfer->rows, 0);
    return shipment_end_row(transfer->shipment, error);
}

static Statement *page_of_parked(Range range, gpointer data)
{
    const Transfer *transfer = data;
    return sql_statement(transfer->input->remote->session->writer, "read_parked", "values", transfer->values,
                         RANGE_BOUNDS(range));
}

static gboolean add_checksum(const Remote *remote, const char *relation, const char *filter,
                             GString *checksums, GError **error)
{
    const char *checksum =
        checksums ? read_checksum(remote->session, remote->input, relation, filter, error) : "";
    return checksum && (!checksums || g_string_append(checksums, checksum));
}

static gboolean read_parked(Transfer *transfer, gint64 parked, GString *checksums, GError **error)
{
    const Remote *remote = transfer->input->remote;
    Writer *writer = remote->session->writer;
    Range range;
    return session_range(remote->session, sql_word(writer, "parked_rows"), &range, error)
        && session_read_pages(remote->session, range, &(Pager){page_of_parked, send_row, NULL, transfer},
                              error)
        && (parked == transfer->rows
            || error_set(error, ERROR_FAILED,
                         "only %" G_GINT64_FORMAT " of the source's %" G_GINT64_FORMAT " rows arrived",
                         transfer->rows, parked))
        && add_checksum(remote, sql_word(writer, "parked_rows"), sql_word(writer, "always"), checksums, error)
        && session_do(remote->session,
                      sql_statement(writer, "drop_shape", "table", sql_word(writer, "parked_rows")), error);
}

/* A driver that cannot stream reads pages of a copy that the source's server keeps, if the account may make
 * one. */
static gboolean read_remote(Transfer *transfer, const char *watermark, GString *checksums, GError **error)
{
    const Remote *remote = transfer->input->remote;
    Session *session = remote->session;
    Writer *writer = session->writer;
    const char *relation = source_relation(writer, remote->input),
               *filter = source_unread(session, remote->input, watermark);
    gint64 parked = 0;
    g_autoptr(GError) cause = NULL;
    if (!session_can(session, "streams_results")
        && session_write(session,
                         sql_statement(writer, "park_source", "relation", relation, "filter", filter),
                         &parked, &cause))
        return read_parked(transfer, parked, checksums, error);
    if (cause && !session_failed_with(session, "read_only_codes")) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return FALSE;
    }
    return (!checksums || session_begin_steady(session, error))
        && session_read(session,
                        sql_statement(writer, "read_source", "values", transfer->values, "relation", relation,
                                      "filter", filter),
                        send_row, transfer, error)
        && add_checksum(remote, relation, filter, checksums, error)
        && (!checksums || session_commit(session, error));
}

static int fault_for(const Layout *layout, const Input *input, guint position)
{
    const Column *column = table_column_at(input->shape, position);
    int fault = FAULT_UNFIT + (int)position;
    if (keeps_the_books(input, column))
        return fault;
    for (guint i = 0; i < layout->fields->len; i++)
        if (layout_source_of(input, FIELD_AT(layout, i)) == column)
            return i < layout->key_count ? fault : -fault;
    return 0;
}

/* Fills in the routes and the cells, and returns the remote query's values. */
static const char *find_routes(const Dimension *dim, const Input *input, Route *routes, Cell *cells)
{
    const Remote *remote = input->remote;
    Writer *far = remote->session->writer;
    SqlList values = sql_list(far);
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const Column *ours = table_column_at(input->shape, i),
                     *theirs = table_column_at(remote->input->shape, i);
        gboolean in_utc = travels_in_utc(dim->session, remote, theirs);
        const char *piece = in_utc ? "imported_utc" : sql_for_kind(dim->writer, "imported", ours->kind);
        const char *value = raw_column(far, "r", remote->input, theirs);
        sql_add(values,
                in_utc ? sql_piece(far, "exported_utc", value)
                       : sql_piece(far, sql_for_kind(far, "exported", travels_as(remote->session, theirs)),
                                   value, theirs->type));
        routes[i] =
            (Route){{ours, dim->session->dialect, dim->job->timezone,
                     g_str_equal(dialect_name(dim->session->dialect), dialect_name(remote->session->dialect)),
                     ours == input->time || ours == input->snapshot_at || ours == input->watermark},
                    fault_for(dim->layout, input, i)};
        cells[i] = (Cell){ours, g_str_equal(sql_piece(dim->writer, piece, "x"), "x") ? NULL : piece};
    }
    return sql_commas(values);
}

gboolean transfer_source(const Dimension *dim, const Input *input, const char *watermark, GString *checksums,
                         gint64 *rows, GError **error)
{
    Writer *writer = dim->writer;
    Session *remote = input->remote->session;
    guint width = input->shape->columns->len;
    g_autofree Route *routes = g_new0(Route, width);
    g_autofree Cell *cells = g_new0(Cell, width + 3);
    const char *values = find_routes(dim, input, routes, cells + 1);
    cells[width + 2].column = &(Column){.kind = KIND_TEXT, .type = ""};
    g_autoptr(Shipment) shipment =
        shipment_new(dim->session, work_table(dim, WORK_RAW),
                     sql_format(writer, "part, %s, %s, %s", source_values(writer, input, NULL),
                                sql_name(writer, "scdd_fault"), sql_name(writer, "scdd_unfit")),
                     cells, width + 3, error);
    if (!shipment)
        return FALSE;
    Transfer transfer = {dim, input, routes, values, shipment, 0};
    /* Some drivers end a result silently when their server goes. One that is still there sent it all. */
    gboolean copied = read_remote(&transfer, watermark, checksums, error) && shipment_finish(shipment, error)
        && session_do(remote, sql_plain(remote->writer, "still_there"), error);
    *rows = transfer.rows;
    return copied;
}
