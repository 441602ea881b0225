#include "source/source.h"

#include "base/error.h"
#include "layout/times.h"
#include "session/catalog.h"
#include "source/checksum.h"
#include "source/convert.h"
#include "source/dates.h"
#include "source/describe.h"
#include "source/marks.h"
#include "source/relation.h"
#include "source/remote.h"
#include "source/staging.h"
#include "source/transfer.h"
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

static Statement *copy_in_place(const Layout *layout, const Input *input, const char *unread)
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
                         "filter", unread);
}

/* `checksums`, unless NULL, gets those of a source in another database. */
static gboolean copy_raw(const Dimension *dim, const char *watermark, GString *checksums, GError **error)
{
    gint64 rows = 0, all = 0;
    gboolean copied = work_begin(dim, WORK_RAW, error);
    for (guint i = 0; copied && i < dim->layout->inputs->len; i++, all += rows) {
        const Input *input = INPUT_AT(dim->layout, i);
        copied = input->remote
            ? transfer_source(dim, input, watermark, checksums, &rows, error)
            : session_write(dim->session,
                            copy_in_place(dim->layout, input, source_unread(dim->session, input, watermark)),
                            &rows, error);
    }
    return copied && work_analyze(dim, WORK_RAW, all, error);
}

/* Adds what a poll sees while the sources on the job's connection hold the rows that this run loads. */
static gboolean add_checksums(const Dimension *dim, const char *watermark, GString *checksums, GError **error)
{
    const Layout *layout = dim->layout;
    for (guint i = 0; i < layout->inputs->len && !INPUT_AT(layout, i)->remote; i++) {
        const Input *input = INPUT_AT(layout, i);
        const char *filter = layout->inputs->len > 1
            ? sql_piece(dim->writer, "equal", "r.part", sql_number(dim->writer, i))
            : source_unread(dim->session, input, watermark);
        const char *checksum =
            read_checksum(dim->session, input, unconverted_rows(layout, input), filter, error);
        if (!checksum)
            return FALSE;
        g_string_append(checksums, checksum);
    }
    return TRUE;
}

static gboolean read_rows(const Dimension *dim, const char *watermark, GError **error)
{
    const Observer *observer = &dim->session->observer;
    g_autoptr(GString) checksums =
        session_needs(dim->session, observer->source_read != NULL) && dim->job->schedule.kind == SCHEDULE_POLL
        ? g_string_new(NULL)
        : NULL;
    if ((dim->layout->copies.raw && !copy_raw(dim, watermark, checksums, error))
        || (checksums && !add_checksums(dim, watermark, checksums, error)))
        return FALSE;
    if (checksums && observer->source_read)
        observer->source_read(checksums->str, observer->data);
    return TRUE;
}

static gboolean heed_marks(const Dimension *dim, const State *state, Staged *staged, GError **error)
{
    gboolean any = FALSE;
    if (!has_unmarked_rows(dim, &any, error))
        return FALSE;
    staged->keeps_marks = session_needs(dim->session, any || state->progress.keeps_marks);
    /* An earlier release kept no marks, so only the source can tell which keys have had a value. */
    if (any && staged->watermark && !state->progress.read_as)
        return read_rows(dim, staged->watermark = NULL, error);
    return !session_needs(dim->session, any) || hide_unmarked_rows(dim, state, &staged->hidden, error);
}

static gboolean read_past_watermark(const Dimension *dim, const State *state, gboolean full, Staged *staged,
                                    GError **error)
{
    const Source *source = dim->job->source;
    if (!read_ceiling(dim, &staged->ceiling, error))
        return FALSE;
    const char *stored = full ? NULL : stored_watermark(source, &state->progress);
    staged->watermark = is_past_ceiling(stored, staged->ceiling) ? NULL : stored;
    gboolean widened = staged->watermark && state->progress.read_as
        && !g_str_equal(state->progress.read_as, read_as(dim->writer, source));
    if (widened)
        staged->notice = sql_format(dim->writer,
                                    "`query` or `where` has changed, so rows below the watermark were read "
                                    "for keys that have no version; `scdd run %s --full` reads the rest",
                                    dim->job->name);
    return read_rows(dim, widened ? NULL : staged->watermark, error)
        && (!session_needs(dim->session, widened) || !INPUT_AT(dim->layout, 0)->watermark
            || drop_old_rows(dim, staged->watermark, error))
        && (!may_need_marks(dim->layout) || heed_marks(dim, state, staged, error));
}

static gboolean make_copies(const Dimension *dim, const State *state, gboolean full, Staged *staged,
                            GError **error)
{
    const Layout *layout = dim->layout;
    session_stage(dim->session, "reading the source", 0, 0);
    return check_ready(dim, error) && read_past_watermark(dim, state, full, staged, error)
        && (!layout->copies.converted
            || (work_begin(dim, WORK_STAGED, error)
                && session_write(dim->session, copy_converted(layout, INPUT_AT(layout, 0), NULL),
                                 &staged->copied, error)
                && work_analyze(dim, WORK_STAGED, staged->copied, error)));
}

static gboolean find_dates(const Dimension *dim, const Progress *progress, gboolean force, Staged *staged,
                           GError **error)
{
    const GArray *dates = staged->dates = list_dates(dim, error);
    if (!dates || (!force && !check_dates(dim->layout, dates, progress, error)))
        return FALSE;
    staged->notice = name_skipped_dates(dim->writer, dates, progress);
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

    /* If every date was loaded before, only the rows without one are read. */
    const char *date = sql_piece(writer, "null_as", writer_value(writer, "work_time"));
    if (more_dates_follow(staged)) {
        staged->date = (Moment){.set = TRUE,
                                .zoned = layout->in_utc,
                                .micros = g_array_index(staged->dates, Micros, staged->next_date++)};
        date = time_literal(layout, staged->date.micros);
    }

    staged->says_who_is_missing =
        staged->date.set ? !is_past_open(layout, staged->date.micros) : !staged->copied;
    staged->countable = staged->rows = sql_format(
        writer, "(%s)", sql_inline(writer, sql_statement(writer, "one_snapshot", "snapshot", date)));
}

gboolean stage_source(const Dimension *dim, const State *state, const RunOptions *options,
                      const Staged *earlier, Staged *staged, GError **error)
{
    const Layout *layout = dim->layout;
    const Input *input = INPUT_AT(layout, 0);
    *staged = earlier ? *earlier : (Staged){.says_who_is_missing = TRUE};
    staged->notice = NULL;
    gboolean has_copies = earlier && session_can(dim->session, "temporary_tables");
    if ((!has_copies && !make_copies(dim, state, options->full, staged, error))
        || (input->snapshot_at && !earlier
            && !find_dates(dim, &state->progress, options->force, staged, error)))
        return FALSE;
    if (input->snapshot_at) {
        take_next_date(layout, staged);
    } else if (layout->copies.converted) {
        staged->rows = work_table(dim, WORK_STAGED);
    } else if (dim->job->source) {
        staged->rows = sql_format(dim->writer, "(%s)", converted_rows(layout, input, NULL));
        staged->countable = unconverted_rows(layout, input);
    }
    return TRUE;
}

gboolean count_staged(const Dimension *dim, const Staged *staged, gint64 *rows, GError **error)
{
    *rows = staged->copied + staged->hidden;
    return !staged->countable
        || session_number(dim->session, sql_statement(dim->writer, "count_rows", "table", staged->countable),
                          rows, error);
}

gboolean note_progress(const Dimension *dim, const Staged *staged, const State *before, Progress *progress,
                       GError **error)
{
    *progress = before->progress;
    progress->keeps_marks = staged->keeps_marks;
    if (staged->date.set && staged->says_who_is_missing)
        note_date(dim->writer, staged->date.micros, progress);
    return (!staged->keeps_marks || add_marks(dim, before, error))
        && advance_watermark(dim, staged->watermark, staged->ceiling, progress, error);
}

gboolean consume_source(const Dimension *dim, const Staged *staged, gint64 *deleted, GError **error)
{
    *deleted = 0;
    return INPUT_AT(dim->layout, 0)->source->after_load != AFTER_LOAD_DELETE || more_dates_follow(staged)
        || clear_staging(dim, deleted, error);
}
