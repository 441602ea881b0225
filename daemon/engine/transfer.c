/* source.connection: streams the rows of another database into WORK_RAW, as text that loses nothing. */
#include "base/error.h"
#include "engine/run.h"
#include "plan/terms.h"
#include "session/inserter.h"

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

static const char *local_type(const Run *run, const Column *theirs)
{
    enum { LONGEST_VARCHAR = 255 };
    Writer *writer = run->writer;
    if (theirs->kind == KIND_DECIMAL)
        return decimal_type(writer, theirs, session_can(run->remote, "loose_types"));
    if (theirs->kind == KIND_INTEGER && strcasestr(theirs->type, "bigint")
        && strcasestr(theirs->type, "unsigned"))
        return sql_piece(writer, "foreign_type_decimal", "20", "0");
    if (kind_is_text(theirs->kind) && theirs->length && theirs->length <= LONGEST_VARCHAR)
        return sql_piece(writer, "varchar_type", sql_number(writer, theirs->length));
    return sql_word(writer, sql_for_kind(writer, "foreign_type", theirs->kind));
}

Input *describe_remote_source(Run *run, GError **error)
{
    const Source *source = run->job->source;
    g_autofree char *schema = NULL;
    if (!(run->remote = session_open(run->job, source->connection, FOR_STREAMING, NULL, error)))
        return NULL;
    run->remote->observer = run->session->observer;
    g_autoptr(GPtrArray) usual = catalog_list(run->remote, NULL, error);
    if (!usual || !session_text(run->remote, sql_plain(run->remote->writer, "current_schema"), &schema, error)
        || !(run->remote_input = catalog_describe_source(run->remote, usual, source, schema, TRUE, error))
        || !bind_input(run->remote->writer, run->remote_input, error))
        return NULL;
    Input *input = g_new0(Input, 1);
    input->source = source;
    input->shape = table_new(NULL, "");
    for (guint i = 0; i < run->remote_input->shape->columns->len; i++) {
        const Column *theirs = table_column_at(run->remote_input->shape, i);
        Column *ours = table_add_column(input->shape, theirs->name, local_type(run, theirs));
        dialect_read_type(run->session->dialect, ours);
        /* Keys that differ there must not become one here. */
        if (kind_is_text(ours->kind))
            ours->collation = g_strdup(dialect_fact(run->session->dialect, "exact_collation"));
    }
    return input;
}

typedef struct {
    Run *run;
    Inserter inserter;
    GString *literal;
    const char **pieces; /* for each column, what makes a value of its text */
    gint64 rows;
} Transfer;

static gboolean send_row(const Cursor *row, gpointer data, GError **error)
{
    enum { ROWS_BETWEEN_REPORTS = 10000 };
    Transfer *transfer = data;
    Writer *writer = transfer->run->writer;
    const Table *shape = INPUT_AT(transfer->run->layout, 0)->shape;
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
        run_stage(transfer->run, "copying the source", transfer->rows, 0);
    return !transfer->inserter.error || inserter_flush(&transfer->inserter, error);
}

static Statement *page_of_parked(Range range, gpointer data)
{
    const Run *run = ((Transfer *)data)->run;
    Writer *writer = run->remote->writer;
    return sql_statement(writer, "read_parked", "values",
                         source_values(writer, run->remote_input, "exported"), RANGE_BOUNDS(range));
}

/* A driver that cannot stream reads pages of a copy that the source's server keeps. */
static gboolean read_remote(Transfer *transfer, GError **error)
{
    Run *run = transfer->run;
    Session *remote = run->remote;
    Writer *writer = remote->writer;
    const Input *input = run->remote_input;
    const char *relation = source_relation(writer, input),
               *filter = source_unread(writer, input, run->plan.watermark);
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

gboolean transfer_source(Run *run, GError **error)
{
    Writer *writer = run->writer;
    const Input *input = INPUT_AT(run->layout, 0);
    g_autoptr(GString) literal = g_string_new(NULL);
    g_autofree const char **pieces = g_new0(const char *, input->shape->columns->len);
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const char *piece = sql_for_kind(writer, "imported", table_column_at(input->shape, i)->kind);
        pieces[i] = g_str_equal(sql_piece(writer, piece, "x"), "x") ? NULL : piece;
    }
    Transfer transfer = {.run = run, .literal = literal, .pieces = pieces};
    inserter_init(&transfer.inserter, run->session, work_table(run, WORK_RAW),
                  sql_format(writer, "part, %s", source_values(writer, input, NULL)));
    /* Some drivers end a result silently when their server goes. One that is still there sent it all. */
    gboolean copied = read_remote(&transfer, error) && inserter_flush(&transfer.inserter, error)
        && session_do(run->remote, sql_plain(run->remote->writer, "still_there"), error)
        && work_analyze(run, WORK_RAW, transfer.rows, error);
    inserter_clear(&transfer.inserter);
    return copied;
}
