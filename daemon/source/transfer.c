#include "source/transfer.h"

#include "base/error.h"
#include "base/json.h"
#include "session/inserter.h"
#include "source/checksum.h"
#include "source/fitness.h"
#include "source/relation.h"
#include "source/remote.h"
#include "source/watermark.h"
#include "store/work.h"

#include <string.h>

/* What becomes of one column. */
typedef struct {
    Landing landing;
    const char *piece; /* makes a value of its text; NULL if the text will do */
    int fault; /* for a value that does not fit: negative if a delete does not mind it, and 0 if nothing does
                */
} Route;

typedef struct {
    const Dimension *dim;
    const Input *input;
    const Route *routes;
    const char *values; /* the remote query's */
    Inserter inserter;
    GString *literal;
    gint64 rows;
} Transfer;

static void append_value(const Transfer *transfer, const Route *route, const char *text, gsize length)
{
    GString *out = transfer->inserter.values;
    sql_append_text(transfer->dim->writer, route->piece ? g_string_truncate(transfer->literal, 0) : out, text,
                    length);
    if (route->piece)
        sql_append(transfer->dim->writer, out, route->piece, transfer->literal->str);
}

/* A value that does not fit arrives as NULL, and beside the row in JSON, for the rejects. */
static gboolean send_row(const Cursor *row, gpointer data, GError **error)
{
    enum { ROWS_BETWEEN_REPORTS = 10000 };
    Transfer *transfer = data;
    json_auto_t *unfit = NULL;
    int fault = 0;
    inserter_begin_row(&transfer->inserter);
    GString *out = g_string_append_c(
        g_string_append(transfer->inserter.values, number_text(transfer->input->part).text), ',');
    for (guint i = 0; i < transfer->input->shape->columns->len; i++, g_string_append_c(out, ',')) {
        const Route *route = &transfer->routes[i];
        TimeText room;
        const char *text = cursor_text(row, i),
                   *fitted = text ? fit_value(&route->landing, text, cursor_length(row, i), &room) : NULL;
        if (fitted)
            append_value(transfer, route, fitted, fitted == text ? cursor_length(row, i) : strlen(fitted));
        else
            g_string_append(out, "NULL");
        if (fitted || !text)
            continue;
        unfit = unfit ? unfit : json_object();
        json_object_set_new(unfit, route->landing.column->name, bytes_to_json(text, cursor_length(row, i)));
        fault = !fault || route->fault > MAX(fault, 0) ? route->fault : fault;
    }
    g_autofree char *json = unfit ? json_text(unfit) : NULL;
    g_string_append(g_string_append(out, number_text(fault).text), json ? "," : ",NULL");
    if (json)
        sql_append_text(transfer->dim->writer, out, json, strlen(json));
    inserter_end_row(&transfer->inserter);
    if (++transfer->rows % ROWS_BETWEEN_REPORTS == 0)
        session_stage(transfer->dim->session, "copying the source", transfer->rows, 0);
    return !transfer->inserter.error || inserter_flush(&transfer->inserter, error);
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
    return (!checksums
            || session_begin(session, sql_has(writer, "begin_snapshot") ? "begin_snapshot" : "begin_steady",
                             error))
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

/* Fills in the routes, and returns the remote query's values. */
static const char *find_routes(const Dimension *dim, const Input *input, Route *routes)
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
                    g_str_equal(sql_piece(dim->writer, piece, "x"), "x") ? NULL : piece,
                    fault_for(dim->layout, input, i)};
    }
    return sql_commas(values);
}

gboolean transfer_source(const Dimension *dim, const Input *input, const char *watermark, GString *checksums,
                         gint64 *rows, GError **error)
{
    Writer *writer = dim->writer;
    Session *remote = input->remote->session;
    g_autoptr(GString) literal = g_string_new(NULL);
    g_autofree Route *routes = g_new0(Route, input->shape->columns->len);
    Transfer transfer = {dim, input, routes, find_routes(dim, input, routes), .literal = literal};
    inserter_init(&transfer.inserter, dim->session, work_table(dim, WORK_RAW),
                  sql_format(writer, "part, %s, %s, %s", source_values(writer, input, NULL),
                             sql_name(writer, "scdd_fault"), sql_name(writer, "scdd_unfit")));
    /* Some drivers end a result silently when their server goes. One that is still there sent it all. */
    gboolean copied = read_remote(&transfer, watermark, checksums, error)
        && inserter_flush(&transfer.inserter, error)
        && session_do(remote, sql_plain(remote->writer, "still_there"), error);
    *rows = transfer.rows;
    inserter_clear(&transfer.inserter);
    return copied;
}
