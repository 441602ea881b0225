/* Finds broken history, whoever wrote it, and mends what can be mended without a guess. */
#include "engine/inspect.h"
#include "engine/run.h"

typedef struct {
    Run *run;
    ObjectListener listener;
    gpointer data;
    gint64 *faults;
    guint flaws; /* those of the keys being named */
} Audit;

static gboolean report_key(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    static const char *const names[] = {"overlap", "two_current", "wrong_flag", "ends_before_start",
                                        "repeated_surrogate_key"};
    const Audit *audit = data;
    for (Flaw flaw = 0; flaw < FLAWS; flaw++) {
        if (!(audit->flaws & 1U << flaw))
            continue;
        json_auto_t *fault = json_pack("{s:s, s:s, s:o}", "job", audit->run->job->name, "fault", names[flaw],
                                       "key", key_to_json(audit->run->layout, row, 0));
        ++*audit->faults;
        audit->listener(fault, audit->data);
    }
    return TRUE;
}

static gboolean audit_key(Run *run, gint64 key, const Item *versions, guint count,
                          G_GNUC_UNUSED const Sink *sink, gpointer data, GError **error)
{
    Audit *audit = data;
    audit->flaws = timeline_audit(versions, count, NULL);
    /* Two that are current also overlap, which need not be said. */
    if (audit->flaws & 1U << FLAW_TWO_CURRENT)
        audit->flaws &= ~(1U << FLAW_OVERLAP);
    return !audit->flaws
        || session_read(run->session, plan_name_keys(&run->plan, "keys", "n", key, 1), report_key, audit,
                        error);
}

static gboolean number_all_keys(Run *run, GError **error)
{
    gint64 keys;
    return work_begin(run, WORK_ROWS, error) && work_begin(run, WORK_KEYS, error)
        && session_write(run->session, sql_plain(run->writer, "number_all_keys"), &keys, error)
        && work_analyze(run, WORK_KEYS, keys, error);
}

gboolean engine_verify(const Job *job, ObjectListener listener, gpointer data, gint64 *faults, GError **error)
{
    g_auto(Run) run = {.job = job, .dry = TRUE};
    Audit audit = {&run, listener, data, faults, 0};
    *faults = 0;
    if (!(run_open(&run, error) && run_describe_target(&run, error) && work_prepare(&run, error)
          && run_begin(&run, error) && number_all_keys(&run, error) && gather_events(&run, error)
          && read_keys(&run, audit_key, NULL, &audit, error)))
        return FALSE;
    const Column *surrogate = run.layout->surrogate_key;
    audit.flaws = 1U << FLAW_REPEATED_SURROGATE;
    return !surrogate || table_is_unique_on(run.layout->target, surrogate)
        || session_read(run.session, plan_repeated_surrogates(&run.plan), report_key, &audit, error);
}

static gboolean repair_key(Run *run, G_GNUC_UNUSED gint64 key, const Item *versions, guint count,
                           const Sink *sink, G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error)
{
    run->result->read += count;
    /* Which of a plain table's rows is the right one, nothing tells. */
    if (!run->layout->plain)
        timeline_audit(versions, count, sink);
    return TRUE;
}

static gboolean repair(Run *run, G_GNUC_UNUSED gpointer data, GError **error)
{
    RunResult *result = run->result;
    result->read = 0;
    if (!(run_describe_target(run, error) && prepare_job_tables(run, error) && run_begin(run, error)
          && state_recall(run, error) && number_all_keys(run, error)
          && resolve_keys(run, repair_key, NULL, error)))
        return FALSE;
    result->rows[ROW_CORRECTED] = run->tally.types[ROW_CORRECTED];
    result->rows[ROW_UNCHANGED] = result->read - result->rows[ROW_CORRECTED];
    if (result->rows[ROW_CORRECTED])
        json_object_set_new(run->undo_state, "repair", json_true());
    return write_changes(run, error) && run_commit(run, error);
}

void engine_repair(const Job *job, const RunOptions *options, RunResult *result)
{
    run_recorded(job, options, result, repair, NULL);
}
