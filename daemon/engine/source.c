/* Reading the source, and what a run leaves of it: the watermark, and an emptied staging table. */
#include "base/error.h"
#include "engine/run.h"

static const Input *the_input(const Run *run)
{
    return INPUT_AT(run->layout, 0);
}

static gboolean is_true(const char *value)
{
    char *end = NULL;
    double number = value ? g_ascii_strtod(value, &end) : 0;
    return value
        && (*end ? g_ascii_strcasecmp(value, "true") == 0 || g_ascii_strcasecmp(value, "t") == 0
                 : number != 0);
}

gboolean check_ready(Run *run, GError **error)
{
    const char *query = run->job->source ? run->job->source->ready_when : NULL;
    if (!query)
        return TRUE;
    Session *session = run->remote ? run->remote : run->session;
    g_autofree char *answer = NULL;
    if (!session_text(
            session, sql_statement(session->writer, "ready_when", "query", sql_users(session->writer, query)),
            &answer, error))
        return session_blame_job(session, "source.ready_when", error);
    return is_true(answer)
        || error_set(error, ERROR_WAITING, "%s is not ready: ready_when gave %s", input_name(the_input(run)),
                     answer ? answer : "nothing");
}

static gboolean add_snapshot(const Cursor *row, gpointer data, GError **error)
{
    Run *run = data;
    Micros date;
    if (!parse_database_time(cursor_text(row, 0), &date, error))
        return FALSE;
    if (date >= state_number(run->job_state, "snapshot_at", MICROS_MIN))
        g_array_append_val(run->snapshots, date);
    return TRUE;
}

static gboolean list_snapshots(Run *run, GError **error)
{
    if (!the_input(run)->snapshot_at || run->snapshots)
        return TRUE;
    run->snapshots = g_array_new(FALSE, FALSE, sizeof(Micros));
    Statement *list = sql_statement(run->writer, "list_snapshots", "text",
                                    sql_piece(run->writer, "time_text", "snapshot_at"));
    return session_read(run->session, list, add_snapshot, run, error);
}

static gboolean copy_raw(Run *run, GError **error)
{
    gint64 rows = 0, all = 0;
    if (!work_begin(run, WORK_RAW, error))
        return FALSE;
    if (run->remote)
        return transfer_source(run, error);
    for (guint i = 0; i < run->layout->inputs->len; i++, all += rows)
        if (!session_write(run->session, plan_copy_raw(&run->plan, INPUT_AT(run->layout, i)), &rows, error))
            return FALSE;
    return work_analyze(run, WORK_RAW, all, error);
}

gboolean read_source(Run *run, GError **error)
{
    const Plan *plan = &run->plan;
    run_stage(run, "reading the source", 0, 0);
    if (!check_ready(run, error) || (plan->copies_raw && !copy_raw(run, error)))
        return FALSE;
    return !plan->copies_converted
        || (work_begin(run, WORK_STAGED, error)
            && session_write(run->session, plan_copy_converted(plan, the_input(run)), &run->staged_rows,
                             error)
            && work_analyze(run, WORK_STAGED, run->staged_rows, error) && list_snapshots(run, error));
}

/* The rows' digests are added up, so that their order does not matter. */
static gboolean add_to_checksum(const Cursor *row, gpointer sum, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_MD5);
    for (guint i = 0; i < cursor_width(row); i++) {
        gssize length = cursor_text(row, i) ? (gssize)cursor_length(row, i) : -1;
        g_checksum_update(digest, (const guchar *)&length, sizeof length);
        if (length > 0)
            g_checksum_update(digest, (const guchar *)cursor_text(row, i), length);
    }
    guint64 halves[2];
    gsize size = sizeof halves;
    g_checksum_get_digest(digest, (guint8 *)halves, &size);
    ((guint64 *)sum)[0] += halves[0];
    ((guint64 *)sum)[1] += halves[1];
    return TRUE;
}

gboolean checksum_source(Session *session, Statement *statement, char **checksum, GError **error)
{
    guint64 sum[2] = {0};
    if (!session_read(session, statement, add_to_checksum, sum, error))
        return FALSE;
    *checksum = g_strdup_printf("%016" G_GINT64_MODIFIER "x%016" G_GINT64_MODIFIER "x", sum[0], sum[1]);
    return TRUE;
}

gboolean advance_watermark(Run *run, GError **error)
{
    const Input *input = the_input(run);
    g_autofree char *highest = NULL, *checksum = NULL;
    if (!input->watermark)
        return TRUE;
    if (!session_text(run->session, plan_highest_watermark(&run->plan), &highest, error))
        return FALSE;
    const char *watermark = highest ? highest : run->plan.watermark;
    state_set_watermark(run, watermark);
    if (run->job->schedule.kind != SCHEDULE_POLL || run->remote)
        return TRUE;
    /* What a probe will see until somebody writes to the source. */
    Statement *sum = source_checksum(run->writer, input, work_table(run, WORK_RAW),
                                     source_unread(run->writer, input, watermark));
    return checksum_source(run->session, sum, &checksum, error)
        && json_object_set_new(run->job_state, "checksum", json_string(checksum)) == 0;
}

/* Rows that are told apart only by their values: of each that has come again since, one must stay. */
static gboolean delete_around_twins(Run *run, GError **error)
{
    Session *session = run->session;
    Range twins;
    if (!(session_do(session, sql_plain(run->writer, "back_to_savepoint"), error)
          && work_begin(run, WORK_NUMBERS, error)
          && session_do(session, plan_on_staging(&run->plan, "find_staged_twins", 0), error)
          && session_range(session, work_table(run, WORK_NUMBERS), &twins, error)))
        return FALSE;
    for (gint64 row = twins.first; row <= twins.last; row++)
        if (!session_do(session, plan_on_staging(&run->plan, "delete_staged_twin", row), error))
            return FALSE;
    return TRUE;
}

static gboolean delete_read_rows(Run *run, gboolean *too_many, GError **error)
{
    gint64 read, deleted;
    if (!session_number(run->session,
                        sql_statement(run->writer, "count_rows", "table", work_table(run, WORK_RAW)), &read,
                        error)
        || !session_write(run->session, plan_on_staging(&run->plan, "delete_staged", 0), &deleted, error))
        return FALSE;
    if (read)
        json_object_set_new(run->undo_state, "deleted_staging", json_true());
    *too_many = deleted > read;
    return TRUE;
}

gboolean clear_staging(Run *run, GError **error)
{
    if (the_input(run)->source->after_load != AFTER_LOAD_DELETE || (run->snapshots && run->snapshots->len))
        return TRUE;
    run_stage(run, "emptying staging", 0, 0);
    gboolean too_many = FALSE, tells_twins = sql_has(run->writer, "find_staged_twins");
    if ((tells_twins && !session_do(run->session, sql_plain(run->writer, "savepoint"), error))
        || !delete_read_rows(run, &too_many, error)
        || (too_many && tells_twins
            && !(delete_around_twins(run, error) && delete_read_rows(run, &too_many, error))))
        return FALSE;
    run->session->deadlocked = too_many;
    return !too_many
        || error_set(error, ERROR_FAILED,
                     "rows keep coming to %s that cannot be told from those that the run read",
                     input_name(the_input(run)));
}
