#include "source/source.h"

#include "base/error.h"
#include "layout/times.h"
#include "session/catalog.h"
#include "source/convert.h"
#include "source/describe.h"
#include "source/relation.h"
#include "source/remote.h"
#include "source/staging.h"
#include "source/watermark.h"
#include "store/work.h"

const GPtrArray *describe_sources(const Store *store, GError **error)
{
    const Job *job = store->job;
    GPtrArray *inputs = writer_own(store->session->writer, g_ptr_array_new(), g_ptr_array_unref);
    gboolean fit = job->source || job->sources->len <= G_MAXUINT8
        || error_set(error, ERROR_WRONG, "`sources` has %u entries, and the limit is %d", job->sources->len,
                     G_MAXUINT8);
    for (guint i = 0; fit && i < (job->source ? 1 : job->sources->len); i++) {
        const Source *source = job->source ? job->source : job->sources->pdata[i];
        Input *input = source->connection
            ? describe_remote_source(store->session, source, error)
            : describe_source(store->session, store->usual, source, store->target->schema, TRUE, error);
        if (!input)
            return NULL;
        input->part = i;
        g_ptr_array_add(inputs, input);
        if (input->table && g_strcmp0(input->table->schema, store->target->schema) == 0
            && g_str_equal(input->table->name, store->target->name))
            fit = error_set(error, ERROR_WRONG, "%s is both the source and the target", input->table->name);
        else if (source->after_load == AFTER_LOAD_DELETE)
            fit = catalog_check_storage(store->session, input->table, NULL, error);
    }
    return fit ? inputs : NULL;
}

static gboolean is_true(const char *value)
{
    char *end = NULL;
    double number = value ? g_ascii_strtod(value, &end) : 0;
    return value
        && (*end ? g_ascii_strcasecmp(value, "true") == 0 || g_ascii_strcasecmp(value, "t") == 0
                 : number != 0);
}

gboolean check_ready(const Dimension *dim, GError **error)
{
    const char *query = dim->job->source ? dim->job->source->ready_when : NULL;
    if (!query)
        return TRUE;
    const Input *input = INPUT_AT(dim->layout, 0);
    Session *session = input->remote ? input->remote->session : dim->session;
    g_autofree char *answer = NULL;
    if (!session_text(
            session, sql_statement(session->writer, "ready_when", "query", sql_users(session->writer, query)),
            &answer, error))
        return session_blame_job(session, "source.ready_when", error);
    return session_needs(session, is_true(answer))
        || error_set(error, ERROR_WAITING, "%s is not ready: ready_when gave %s", input_name(input),
                     answer ? answer : "nothing");
}

static Statement *copy_in_place(const Layout *layout, const Input *input, const char *watermark)
{
    Writer *writer = layout->writer;
    const char *address = sql_word(writer, "null"), *whole = address;
    if (input->source->after_load == AFTER_LOAD_DELETE)
        address_of(writer, input, &address, &whole);
    SqlList values = sql_list(writer);
    sql_add(values, sql_piece(writer, "as", address, "scdd_address"));
    sql_add(values, sql_piece(writer, "as", whole, "scdd_whole"));
    return sql_statement(writer, "copy_raw", "part", sql_number(writer, input->part), "names",
                         source_values(writer, input, NULL), "relation", relation_with(writer, input, values),
                         "filter", source_unread(writer, input, watermark));
}

static gboolean copy_raw(const Dimension *dim, const char *watermark, GError **error)
{
    gint64 rows = 0, all = 0;
    gboolean copied = work_begin(dim, WORK_RAW, error);
    for (guint i = 0; copied && i < dim->layout->inputs->len; i++, all += rows) {
        const Input *input = INPUT_AT(dim->layout, i);
        copied = input->remote
            ? transfer_source(dim, input, watermark, &rows, error)
            : session_write(dim->session, copy_in_place(dim->layout, input, watermark), &rows, error);
    }
    return copied && work_analyze(dim, WORK_RAW, all, error);
}

static gboolean make_copies(const Dimension *dim, Staged *staged, GError **error)
{
    const Layout *layout = dim->layout;
    session_stage(dim->session, "reading the source", 0, 0);
    return check_ready(dim, error) && (!layout->copies.raw || copy_raw(dim, staged->watermark, error))
        && (!layout->copies.converted
            || (work_begin(dim, WORK_STAGED, error)
                && session_write(dim->session, copy_converted(layout, INPUT_AT(layout, 0), TRUE),
                                 &staged->copied, error)
                && work_analyze(dim, WORK_STAGED, staged->copied, error)));
}

static gboolean add_date(const Cursor *row, gpointer dates, GError **error)
{
    Micros date;
    return parse_database_time(cursor_text(row, 0), &date, error) && g_array_append_val(dates, date);
}

static gboolean list_dates(const Dimension *dim, const Progress *progress, Staged *staged, GError **error)
{
    Writer *writer = dim->writer;
    GArray *dates = writer_own(writer, g_array_new(FALSE, FALSE, sizeof(Micros)), g_array_unref);
    staged->dates = dates;
    if (!session_read(
            dim->session,
            sql_statement(writer, "list_snapshots", "text", sql_piece(writer, "time_text", "snapshot_at")),
            add_date, dates, error))
        return FALSE;
    while (staged->next_date < dates->len
           && g_array_index(dates, Micros, staged->next_date) < progress->snapshot_at)
        staged->next_date++;
    return TRUE;
}

gboolean more_dates_follow(const Staged *staged)
{
    return staged->dates && staged->next_date < staged->dates->len;
}

static void take_next_date(const Layout *layout, Staged *staged)
{
    Writer *writer = layout->writer;
    Moment open = layout->job->target.valid_to.open;
    /* If every date was loaded before, only the rows without one are read. */
    const char *date = sql_piece(writer, "null_as", writer_value(writer, "work_time"));
    if (more_dates_follow(staged)) {
        staged->date = (Moment){.set = TRUE,
                                .zoned = layout->in_utc,
                                .micros = g_array_index(staged->dates, Micros, staged->next_date++)};
        date = time_literal(layout, staged->date.micros);
    }
    /* Rows dated at the open end are bad, and say nothing about the keys that they lack. */
    staged->says_who_is_missing =
        staged->date.set ? !open.set || staged->date.micros < layout_time(layout, open) : !staged->copied;
    staged->countable = staged->rows = sql_format(
        writer, "(%s)", sql_inline(writer, sql_statement(writer, "one_snapshot", "snapshot", date)));
}

gboolean stage_source(const Dimension *dim, const Progress *progress, const RunOptions *options,
                      const Staged *earlier, Staged *staged, GError **error)
{
    const Layout *layout = dim->layout;
    const Input *input = INPUT_AT(layout, 0);
    *staged = earlier
        ? *earlier
        : (Staged){.watermark = options->full ? NULL : stored_watermark(dim->job->source, progress),
                   .says_who_is_missing = TRUE};
    gboolean has_copies = earlier && session_can(dim->session, "temporary_tables");
    if ((!has_copies && !make_copies(dim, staged, error))
        || (input->snapshot_at && !earlier && !list_dates(dim, progress, staged, error)))
        return FALSE;
    if (input->snapshot_at) {
        take_next_date(layout, staged);
    } else if (layout->copies.converted) {
        staged->rows = work_table(dim, WORK_STAGED);
    } else if (dim->job->source) {
        staged->rows = sql_format(dim->writer, "(%s)", converted_rows(layout, input, TRUE));
        staged->countable = unconverted_rows(layout, input);
    }
    return TRUE;
}

gboolean count_staged(const Dimension *dim, const Staged *staged, gint64 *rows, GError **error)
{
    *rows = staged->copied;
    return !staged->countable
        || session_number(dim->session, sql_statement(dim->writer, "count_rows", "table", staged->countable),
                          rows, error);
}

gboolean consume_source(const Dimension *dim, const Staged *staged, const Progress *before,
                        Consumed *consumed, GError **error)
{
    *consumed = (Consumed){*before, 0};
    if (staged->date.set && staged->says_who_is_missing)
        consumed->progress.snapshot_at = staged->date.micros;
    gboolean deletes =
        INPUT_AT(dim->layout, 0)->source->after_load == AFTER_LOAD_DELETE && !more_dates_follow(staged);
    return advance_watermark(dim, staged->watermark, &consumed->progress, error)
        && (!deletes || clear_staging(dim, &consumed->deleted, error));
}
