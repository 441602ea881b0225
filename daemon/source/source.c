#include "source/source.h"

#include "base/error.h"
#include "layout/times.h"
#include "session/catalog.h"
#include "source/checksum.h"
#include "source/convert.h"
#include "source/dates.h"
#include "source/describe.h"
#include "source/marks.h"
#include "source/raw.h"
#include "source/remote.h"
#include "source/retry.h"
#include "source/sift.h"
#include "source/staging.h"
#include "source/watermark.h"
#include "store/work.h"

const GPtrArray *describe_sources(const Store *store, GError **error)
{
    const Job *job = store->job;
    GPtrArray *inputs = writer_own(store->session->writer, g_ptr_array_new(), g_ptr_array_unref);
    gboolean fit = !job_source_at(job, G_MAXUINT8)
        || error_set(error, ERROR_WRONG, "`%s` has more than the limit of %d entries",
                     job->feeds ? "feeds" : "sources", G_MAXUINT8);
    for (guint i = 0; fit && job_source_at(job, i); i++) {
        const Source *source = job_source_at(job, i);
        Input *input = source->connection
            ? describe_remote_source(store->session, source, error)
            : describe_source(store->session, store->usual, source, store->target->schema, TRUE, error);
        if (!input)
            return NULL;
        input->part = i;
        input->feed = feed_name(store->session->writer, job, i);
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

static gboolean check_input_ready(const Dimension *dim, const Input *input, GError **error)
{
    const char *query = input->source->ready_when;
    if (!query)
        return TRUE;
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

gboolean check_ready(const Dimension *dim, GError **error)
{
    for (guint i = 0; i < dim->layout->inputs->len; i++)
        if (!check_input_ready(dim, INPUT_AT(dim->layout, i), error))
            return FALSE;
    return TRUE;
}

/* Adds what a poll sees while a source on the job's connection holds the rows that this run loads. */
static gboolean add_checksum(const Dimension *dim, const Input *input, const char *watermark,
                             GString *checksums, GError **error)
{
    const Layout *layout = dim->layout;
    const char *filter = layout->inputs->len > 1
        ? sql_piece(dim->writer, "equal", "r.part", sql_number(dim->writer, input->part))
        : source_unread(dim->session, input, watermark);
    const char *checksum = read_checksum(dim->session, input, unconverted_rows(layout, input), filter, error);
    return checksum && g_string_append(checksums, checksum);
}

static gboolean read_rows(const Dimension *dim, const Reading *from, GError **error)
{
    const Observer *observer = &dim->session->observer;
    g_autoptr(GString) checksums =
        session_needs(dim->session, observer->source_read != NULL) && dim->job->schedule.kind == SCHEDULE_POLL
        ? g_string_new(NULL)
        : NULL;
    gboolean copies = dim->layout->copies.raw, read = !copies || work_begin(dim, WORK_RAW, error);
    gint64 rows = 0, all = 0;
    for (guint i = 0; read && i < dim->layout->inputs->len; i++, all += rows) {
        const Input *input = INPUT_AT(dim->layout, i);
        read = (!copies || copy_raw(dim, input, from[i].watermark, checksums, &rows, error))
            && (!checksums || input->remote || add_checksum(dim, input, from[i].watermark, checksums, error));
    }
    if (read && checksums && observer->source_read)
        observer->source_read(checksums->str, observer->data);
    return read && (!copies || work_analyze(dim, WORK_RAW, all, error));
}

static gboolean heed_marks(const Dimension *dim, const State *state, Reading *reading, Staged *staged,
                           GError **error)
{
    gboolean any = FALSE;
    if (!has_unmarked_rows(dim, &any, error))
        return FALSE;
    staged->keeps_marks = session_needs(dim->session, any || state->progress.keeps_marks);
    /* An earlier release kept no marks, so only the source can tell which keys have had a value. */
    if (any && reading->watermark && !state->progress.read_as) {
        reading->watermark = NULL;
        return read_rows(dim, reading, error);
    }
    return !session_needs(dim->session, any) || hide_unmarked_rows(dim, state, &staged->hidden, error);
}

static gboolean read_past_watermark(const Dimension *dim, const State *state, gboolean full, Staged *staged,
                                    GError **error)
{
    guint count = dim->layout->inputs->len;
    Reading *readings = writer_own(dim->writer, g_new0(Reading, count), g_free);
    g_autofree Reading *from = g_new0(Reading, count);
    staged->readings = readings;
    for (guint i = 0; i < count; i++) {
        const Input *input = INPUT_AT(dim->layout, i);
        Progress own = progress_of_feed(dim->writer, &state->progress, input->feed);
        if (!read_ceiling(dim, input, &readings[i].ceiling, error))
            return FALSE;
        const char *stored = full ? NULL : stored_watermark(input->source, &own);
        readings[i].watermark = is_past_ceiling(stored, readings[i].ceiling) ? NULL : stored;
        if (readings[i].watermark && own.read_as
            && !g_str_equal(own.read_as, read_as(dim->writer, input->source)))
            staged->notice =
                sql_format(dim->writer,
                           "`query` or `where` has changed, so rows below the watermark were read for keys "
                           "that have no version; `scdd run %s --full` reads the rest",
                           dim->job->name);
        else
            from[i] = readings[i];
    }
    if (!read_rows(dim, from, error))
        return FALSE;
    for (guint i = 0; i < count; i++)
        if (INPUT_AT(dim->layout, i)->watermark
            && session_needs(dim->session, from[i].watermark != readings[i].watermark)
            && !drop_old_rows(dim, INPUT_AT(dim->layout, i), readings[i].watermark, error))
            return FALSE;
    return !may_need_marks(dim->layout) || heed_marks(dim, state, readings, staged, error);
}

static gboolean make_copies(const Dimension *dim, const State *state, const RunOptions *options,
                            Staged *staged, GError **error)
{
    const Layout *layout = dim->layout;
    session_stage(dim->session, "reading the source", 0, 0);
    if (!(check_ready(dim, error) && read_past_watermark(dim, state, options->full, staged, error)
          && (!options->retry_rejects || add_rejected_rows(dim, &staged->last_fresh, error))))
        return FALSE;
    if (!layout->copies.converted)
        return TRUE;
    gboolean copied = work_begin(dim, WORK_STAGED, error);
    gint64 rows = staged->copied = 0;
    for (guint i = 0; copied && i < layout->inputs->len; i++, staged->copied += rows)
        copied = convert_input(dim, INPUT_AT(layout, i), &rows, error);
    return copied && work_analyze(dim, WORK_STAGED, staged->copied, error);
}

static gboolean find_dates(const Dimension *dim, const State *state, const RunOptions *options,
                           Staged *staged, GError **error)
{
    const GArray *dates = list_dates(dim, error);
    if (!dates || (!options->force && !check_dates(dim->layout, dates, &state->progress, error))
        || (options->backfill && !check_backfill(dates, state, error)))
        return FALSE;
    staged->notice = options->backfill ? NULL : name_skipped_dates(dim, dates, &state->progress);
    staged->dates = dates_to_load(dim->writer, dates, &state->progress, options->backfill);
    return TRUE;
}

gboolean more_dates_follow(const Staged *staged)
{
    return staged->dates && staged->next_date < staged->dates->len;
}

static void take_next_date(const Layout *layout, const Progress *progress, Staged *staged)
{
    Writer *writer = layout->writer;

    /* If every date was loaded before, only the rows without one are read. */
    const char *date = sql_piece(writer, "null_as", writer_value(writer, "work_time"));
    if (more_dates_follow(staged)) {
        staged->date = (Moment){.set = TRUE,
                                .zoned = layout->in_utc,
                                .micros = g_array_index(staged->dates, Micros, staged->next_date++)};
        date = time_literal(layout, staged->date.micros);
        staged->until = staged->date;
        staged->until.set = find_next_loaded(progress, staged->date.micros, &staged->until.micros);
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
    *staged = earlier ? *earlier : (Staged){.says_who_is_missing = TRUE, .last_fresh = G_MAXINT64};
    staged->notice = NULL;
    gboolean has_copies = earlier && session_can(dim->session, "temporary_tables");
    if ((!has_copies && !make_copies(dim, state, options, staged, error))
        || (input->snapshot_at && !earlier && !find_dates(dim, state, options, staged, error)))
        return FALSE;
    if (input->snapshot_at) {
        take_next_date(layout, &state->progress, staged);
    } else if (layout->copies.converted) {
        staged->rows = work_table(dim, WORK_STAGED);
    } else if (dim->job->source) {
        staged->rows = sql_format(dim->writer, "(%s)", converted_rows(layout, input, NULL));
        staged->countable = unconverted_rows(layout, input);
        staged->lazy_rows = sql_format(dim->writer, "(%s)",
                                       converted_rows(layout_with(layout, "evaluate_once", ""), input, NULL));
        return TRUE;
    }
    staged->lazy_rows = staged->rows;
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
    for (guint i = 0; i < dim->layout->inputs->len; i++) {
        const Input *input = INPUT_AT(dim->layout, i);
        Progress own = progress_of_feed(dim->writer, progress, input->feed);
        if (!advance_watermark(dim, input, staged->readings[i].watermark, staged->readings[i].ceiling, &own,
                               error))
            return FALSE;
        progress_set_feed(dim->writer, progress, input->feed, &own);
    }
    return !staged->keeps_marks || add_marks(dim, before, error);
}

gboolean consume_source(const Dimension *dim, const Staged *staged, gboolean *deleted, GError **error)
{
    gboolean some = *deleted = FALSE;
    for (guint i = 0; !more_dates_follow(staged) && i < dim->layout->inputs->len; i++, *deleted |= some)
        if (INPUT_AT(dim->layout, i)->source->after_load == AFTER_LOAD_DELETE
            && !clear_staging(dim, INPUT_AT(dim->layout, i), staged->last_fresh, &some, error))
            return FALSE;
    return staged->last_fresh == G_MAXINT64 || drop_cured_rejects(dim, staged->last_fresh, error);
}

gboolean check_run_options(const Job *job, const RunOptions *options, GError **error)
{
    const Source *source = job_source_at(job, 0);
    if (options->retry_rejects && (source->mode != MODE_CHANGES || !source->changed_at.column)) {
        error_set(error, ERROR_WRONG, "--retry-rejects needs a job with changed_at in `changes` mode");
        return error_hint(
            error,
            "a row without a time of its own would be loaded as true now; stage the corrected rows again");
    }
    if (!options->backfill)
        return TRUE;
    if (!source->snapshot_at.column)
        return error_set(error, ERROR_WRONG, "--backfill needs a job with source.snapshot_at");
    const char *obstacle = source->scope                                  ? "source.scope"
        : source->on_missing == ON_MISSING_KEEP                           ? "on_missing: keep"
        : source->changed_at.column                                       ? "source.changed_at"
        : job->track && !job->track[0] && job->target.deleted_flag.column ? "a deleted_flag in a plain table"
                                                                          : NULL;
    return !obstacle
        || error_set(error, ERROR_WRONG,
                     "--backfill does not fit a job with %s, since its table does not tell what the later "
                     "snapshots held",
                     obstacle);
}
