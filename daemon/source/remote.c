#include "source/remote.h"

#include "base/error.h"
#include "session/catalog.h"
#include "session/connect.h"
#include "session/inserter.h"
#include "source/describe.h"
#include "source/relation.h"
#include "source/watermark.h"
#include "store/work.h"

#include <string.h>

static const char *decimal_type(Writer *writer, const Column *theirs, gboolean loose)
{
    enum { MOST_DIGITS = 38, MOST_PLACES = 30 };
    const char *open = strchr(theirs->type, '(');
    gint64 digits = open ? g_ascii_strtoll(open + 1, NULL, 10) : 0;
    if (loose || !digits || digits > MOST_DIGITS || theirs->digits > MOST_PLACES)
        return sql_word(writer, "widest_decimal_type");
    return sql_piece(writer, "foreign_type_decimal", sql_number(writer, digits),
                     sql_number(writer, theirs->digits));
}

static const char *local_type(Writer *writer, const Session *remote, const Column *theirs)
{
    enum { LONGEST_VARCHAR = 255 };

    if (theirs->kind == KIND_DECIMAL)
        return decimal_type(writer, theirs, session_can(remote, "loose_types"));
    if (theirs->kind == KIND_INTEGER && strcasestr(theirs->type, "bigint")
        && strcasestr(theirs->type, "unsigned"))
        return sql_piece(writer, "foreign_type_decimal", "20", "0");
    if (kind_is_text(theirs->kind) && theirs->length && theirs->length <= LONGEST_VARCHAR)
        return sql_piece(writer, "varchar_type", sql_number(writer, theirs->length));
    return sql_word(writer, sql_for_kind(writer, "foreign_type", theirs->kind));
}

const Remote *open_remote(Session *home, const Source *source, gboolean exactly, GError **error)
{
    Session *session = writer_own(
        home->writer, session_open(home->job, source->connection, FOR_STREAMING, &home->observer, error),
        session_close);
    g_autoptr(GPtrArray) usual = session ? catalog_list(session, NULL, error) : NULL;
    g_autofree char *schema = NULL;
    if (!usual
        || (exactly && !session_text(session, sql_plain(session->writer, "current_schema"), &schema, error)))
        return NULL;
    Remote remote = {session, describe_source(session, usual, source, schema, exactly, error)};
    return remote.input ? writer_copy(home->writer, &remote) : NULL;
}

Input *describe_remote_source(Session *home, const Source *source, GError **error)
{
    Table *shape = writer_own(home->writer, table_new(NULL, ""), table_free);
    Input input = {.source = source, .shape = shape, .remote = open_remote(home, source, TRUE, error)};
    for (guint i = 0; input.remote && i < input.remote->input->shape->columns->len; i++) {
        const Column *theirs = table_column_at(input.remote->input->shape, i);
        Column *ours =
            table_add_column(shape, theirs->name, local_type(home->writer, input.remote->session, theirs));
        dialect_read_type(home->dialect, ours);
        /* Keys that differ there must not become one here. */
        if (kind_is_text(ours->kind))
            ours->collation = g_strdup(dialect_fact(home->dialect, "exact_collation"));
    }
    return input.remote && bind_input(home->writer, &input, error) ? writer_copy(home->writer, &input) : NULL;
}

typedef struct {
    const Dimension *dim;
    const Input *input;
    Inserter inserter;
    GString *literal;
    const char **pieces; /* for each column, what makes a value of its text */
    gint64 rows;
} Transfer;

static gboolean send_row(const Cursor *row, gpointer data, GError **error)
{
    enum { ROWS_BETWEEN_REPORTS = 10000 };
    Transfer *transfer = data;
    Writer *writer = transfer->dim->writer;
    const Table *shape = transfer->input->shape;
    inserter_begin_row(&transfer->inserter);
    GString *out = g_string_append_c(transfer->inserter.values, '0');
    for (guint i = 0; i < shape->columns->len; i++) {
        const char *text = cursor_text(row, i);
        g_string_append_c(out, ',');
        if (!text) {
            g_string_append(out, "NULL");
            continue;
        }
        sql_append_text(writer, transfer->pieces[i] ? g_string_truncate(transfer->literal, 0) : out, text,
                        cursor_length(row, i));
        if (transfer->pieces[i])
            sql_append(writer, out, transfer->pieces[i], transfer->literal->str);
    }
    inserter_end_row(&transfer->inserter);
    if (++transfer->rows % ROWS_BETWEEN_REPORTS == 0)
        session_stage(transfer->dim->session, "copying the source", transfer->rows, 0);
    return !transfer->inserter.error || inserter_flush(&transfer->inserter, error);
}

static Statement *page_of_parked(Range range, gpointer data)
{
    const Remote *remote = ((Transfer *)data)->input->remote;
    Writer *writer = remote->session->writer;
    return sql_statement(writer, "read_parked", "values", source_values(writer, remote->input, "exported"),
                         RANGE_BOUNDS(range));
}

/* A driver that cannot stream reads pages of a copy that the source's server keeps. */
static gboolean read_remote(Transfer *transfer, const char *watermark, GError **error)
{

    Session *remote = transfer->input->remote->session;
    Writer *writer = remote->writer;
    const Input *input = transfer->input->remote->input;
    const char *relation = source_relation(writer, input), *filter = source_unread(writer, input, watermark);
    if (session_can(remote, "streams_results"))
        return session_read(remote,
                            sql_statement(writer, "read_source", "values",
                                          source_values(writer, input, "exported"), "relation", relation,
                                          "filter", filter),
                            send_row, transfer, error);
    Range range;
    gint64 parked = 0;
    if (!(session_write(remote, sql_statement(writer, "park_source", "relation", relation, "filter", filter),
                        &parked, error)
          && session_range(remote, sql_word(writer, "parked_rows"), &range, error)
          && session_read_pages(remote, range, &(Pager){page_of_parked, send_row, NULL, transfer}, error)))
        return FALSE;
    return parked == transfer->rows
        || error_set(error, ERROR_FAILED,
                     "only %" G_GINT64_FORMAT " of the source's %" G_GINT64_FORMAT " rows arrived",
                     transfer->rows, parked);
}

gboolean transfer_source(const Dimension *dim, const Input *input, const char *watermark, gint64 *rows,
                         GError **error)
{
    Writer *writer = dim->writer;

    g_autoptr(GString) literal = g_string_new(NULL);
    g_autofree const char **pieces = g_new0(const char *, input->shape->columns->len);
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const char *piece = sql_for_kind(writer, "imported", table_column_at(input->shape, i)->kind);
        pieces[i] = g_str_equal(sql_piece(writer, piece, "x"), "x") ? NULL : piece;
    }
    Transfer transfer = {.dim = dim, .input = input, .literal = literal, .pieces = pieces};
    inserter_init(&transfer.inserter, dim->session, work_table(dim, WORK_RAW),
                  sql_format(writer, "part, %s", source_values(writer, input, NULL)));
    /* Some drivers end a result silently when their server goes. One that is still there sent it all. */
    gboolean copied = read_remote(&transfer, watermark, error) && inserter_flush(&transfer.inserter, error)
        && session_do(input->remote->session, sql_plain(input->remote->session->writer, "still_there"),
                      error);
    *rows = transfer.rows;
    inserter_clear(&transfer.inserter);
    return copied;
}
