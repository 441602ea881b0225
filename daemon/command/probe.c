#include "command/probe.h"

#include "command/open.h"
#include "command/settle.h"
#include "facts/advice.h"
#include "session/interrupt.h"
#include "source/checksum.h"
#include "source/describe.h"
#include "source/relation.h"
#include "source/remote.h"
#include "source/watermark.h"
#include "store/runs.h"

static gboolean probe_source(const Store *store, Session *session, Input input, Probe *probe, GError **error)
{
    Writer *writer = session->writer;
    const Source *source = input.source;
    State state = {0};
    if (source->watermark.column
        && !(bind_input(writer, &input, error)
             && (!store->target->exists || state_read(store, &state, error))))
        return FALSE;
    const char *relation = source_relation(writer, &input);
    Progress own = progress_of_feed(writer, &state.progress, input.feed);
    gboolean idle = FALSE;
    if (source->after_load == AFTER_LOAD_DELETE) {
        gboolean any = FALSE;
        if (!session_has_row(session, relation, sql_word(writer, "always"), &any, error))
            return FALSE;
        idle = !any;
        /* Rows behind the watermark are never read, and so never deleted. */
        probe->pending |= any && !input.watermark && source->mode == MODE_CHANGES;
    }
    const char *checksum = read_checksum(
        session, &input, relation, source_unread(session, &input, stored_watermark(source, &own)), error);
    if (!checksum)
        return FALSE;
    probe->idle &= idle
        || (g_strcmp0(own.checksum, checksum) == 0 && g_strcmp0(own.read_as, read_as(writer, source)) == 0);
    g_autofree char *before = probe->fingerprint;
    probe->fingerprint = g_strconcat(before ? before : "", checksum, NULL);
    return TRUE;
}

static gboolean probe_sources(const Store *store, Probe *probe, GError **error)
{
    const Job *job = store->job;
    probe->idle = TRUE;
    for (guint i = 0; job_source_at(job, i); i++) {
        const Source *source = job_source_at(job, i);
        gboolean exactly = source->table && !source->compute && !source->where;
        const Remote *remote =
            source->connection ? open_remote(store->session, source, exactly, error) : NULL;
        const Input *input = remote ? remote->input
            : source->connection
            ? NULL
            : describe_source(store->session, store->usual, source, NULL, exactly, error);
        if (!input)
            return FALSE;
        Input named = *input;
        named.feed = feed_name(store->session->writer, job, i);
        if (!probe_source(store, remote ? remote->session : store->session, named, probe, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean probe_facts(const Store *store, Probe *probe, GError **error)
{
    gboolean due = FALSE;
    if (!store->job->facts || !store->target->exists)
        return TRUE;
    const Dimension *dim = open_target(store, error);
    if (!dim || !any_fact_is_due(dim, &due, error))
        return FALSE;
    probe->pending |= due;
    probe->idle &= !due;
    return TRUE;
}

gboolean probe_job(const Job *job, gboolean with_source, Probe *probe, GError **error)
{
    *probe = (Probe){0};
    interrupt_begin(job->timeout);
    g_autoptr(Store) store = open_to_read(job, NULL, error);
    gboolean probed = store && pause_read(store, &probe->paused, error)
        && read_last_start(store, "settled_statuses", &probe->last_started, error)
        && read_last_start(store, "good_statuses", &probe->last_succeeded, error)
        && (!with_source || (probe_sources(store, probe, error) && probe_facts(store, probe, error)));
    interrupt_end();
    return probed;
}
