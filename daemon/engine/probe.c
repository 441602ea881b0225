/* What the service asks between runs. */
#include "base/error.h"
#include "engine/run.h"
#include "session/interrupt.h"

static gboolean read_last_start(Run *run, const char *statuses, Micros *start, GError **error)
{
    Moment started = {0};
    Statement *last = run_has_table(run, "scdd_runs")
        ? sql_statement(run->writer, "last_settled_run", "statuses", sql_word(run->writer, statuses), "most",
                        "1")
        : NULL;
    gboolean read = !last || session_time(run->session, last, &started, error);
    *start = started.set ? started.micros : 0;
    return read;
}

static gboolean read_status(Run *run, Probe *probe, GError **error)
{
    json_auto_t *pause = NULL;
    gboolean read = state_read(run, "pauses", run->job->name, &pause, error)
        && read_last_start(run, "settled_statuses", &probe->last_started, error)
        && read_last_start(run, "good_statuses", &probe->last_succeeded, error);
    probe->paused = pause != NULL;
    return read;
}

static gboolean probe_source(Run *run, Session *session, const GPtrArray *usual, const Source *source,
                             Probe *probe, GError **error)
{
    Writer *writer = session->writer;
    g_autoptr(Input) input = catalog_describe_source(
        session, usual, source, NULL, source->table && !source->compute && !source->where, error);
    if (!input || (source->watermark.column && !(bind_input(writer, input, error) && state_load(run, error))))
        return FALSE;
    const char *relation = source_relation(writer, input);
    if (source->after_load == AFTER_LOAD_DELETE) {
        gint64 any = 0;
        if (!session_number(session,
                            sql_statement(writer, "any_row", "table", relation, "condition",
                                          sql_word(writer, "always"), "most", "1"),
                            &any, error))
            return FALSE;
        probe->idle = !any;
        /* Rows behind the watermark are never read, and so never deleted. */
        probe->pending = any && !input->watermark && source->mode == MODE_CHANGES;
    }
    g_autofree char *checksum = NULL;
    const char *unread =
        source_unread(writer, input, input->watermark && run->target->exists ? state_watermark(run) : NULL);
    if (!checksum_source(session, source_checksum(writer, input, relation, unread), &checksum, error))
        return FALSE;
    if (input->watermark && run->target->exists)
        probe->idle |=
            g_strcmp0(json_string_value(json_object_get(run->job_state, "checksum")), checksum) == 0;
    g_autofree char *before = probe->fingerprint;
    probe->fingerprint = g_strconcat(before ? before : "", checksum, NULL);
    return TRUE;
}

static gboolean probe_sources(Run *run, Probe *probe, GError **error)
{
    const Job *job = run->job;
    if (job->source && job->source->connection) {
        g_autoptr(GPtrArray) usual =
            (run->remote = session_open(job, job->source->connection, FOR_STREAMING, NULL, error))
            ? catalog_list(run->remote, NULL, error)
            : NULL;
        return usual && probe_source(run, run->remote, usual, job->source, probe, error);
    }
    for (guint i = 0; i < (job->source ? 1 : job->sources->len); i++)
        if (!probe_source(run, run->session, run->usual, job->source ? job->source : job->sources->pdata[i],
                          probe, error))
            return FALSE;
    return TRUE;
}

gboolean engine_probe(const Job *job, gboolean with_source, Probe *probe, GError **error)
{
    g_auto(Run) run = {.job = job, .dry = TRUE};
    *probe = (Probe){0};
    interrupt_begin(job->timeout);
    gboolean probed = run_open(&run, error) && read_status(&run, probe, error)
        && (!with_source || probe_sources(&run, probe, error));
    interrupt_end();
    return probed;
}

gboolean set_paused(Run *run, gboolean paused, GError **error)
{
    json_auto_t *pause = json_object();
    return state_write(run, "pauses", run->job->name, paused ? pause : NULL, error);
}

gboolean engine_set_paused(const Job *job, gboolean paused, GError **error)
{
    g_auto(Run) run = {.job = job};
    return run_open(&run, error) && prepare_shared_tables(&run, error) && set_paused(&run, paused, error);
}
