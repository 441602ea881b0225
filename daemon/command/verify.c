#include "command/verify.h"

#include "command/open.h"
#include "command/recorded.h"
#include "command/settle.h"
#include "facts/moves.h"
#include "layout/columns.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "load/answers.h"
#include "load/events.h"
#include "sqlgen/list.h"
#include "store/lock.h"
#include "store/setup.h"
#include "store/values.h"
#include "store/work.h"
#include "timeline/audit.h"

typedef struct {
    const Dimension *dim;
    ObjectListener listener;
    gpointer data;
    gint64 *faults;
    guint flaws;           /* those of the keys being named */
    const FactTable *fact; /* or the table of the wrong facts */
    const char *shown_key; /* written once, since the writer keeps all that it writes */
} Audit;

static gboolean report_key(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    static const char *const names[] = {"overlap", "two_current", "wrong_flag", "ends_before_start",
                                        "repeated_surrogate_key"};
    const Audit *audit = data;
    for (Flaw flaw = 0; flaw < FLAWS; flaw++) {
        if (!(audit->flaws & 1U << flaw))
            continue;
        json_auto_t *fault = json_pack("{s:s, s:s, s:o}", "job", audit->dim->job->name, "fault", names[flaw],
                                       "key", key_to_json(audit->dim->layout, row, 0));
        ++*audit->faults;
        audit->listener(fault, audit->data);
    }
    return TRUE;
}

static gboolean audit_key(gint64 key, const Item *versions, guint count, G_GNUC_UNUSED const Sink *sink,
                          gpointer data, GError **error)
{
    Audit *audit = data;
    const Dimension *dim = audit->dim;
    audit->flaws = timeline_audit(versions, count, NULL);
    /* Two that are current also overlap, which need not be said. */
    if (audit->flaws & 1U << FLAW_TWO_CURRENT)
        audit->flaws &= ~(1U << FLAW_OVERLAP);
    return !audit->flaws
        || session_read(dim->session,
                        sql_statement(dim->writer, "name_keys", "shown_key", audit->shown_key, "table",
                                      work_table(dim, WORK_KEYS), "column", "n", "value",
                                      number_text(key).text, "most", "1"),
                        report_key, audit, error);
}

/* Fills WORK_EVENTS with every version of the target. */
static gboolean gather_all_versions(const Dimension *dim, GError **error)
{
    gint64 keys;
    return work_begin(dim, WORK_ROWS, error) && work_begin(dim, WORK_KEYS, error)
        && session_write(dim->session, sql_plain(dim->writer, "number_all_keys"), &keys, error)
        && work_analyze(dim, WORK_KEYS, keys, error) && gather_events(dim, &(Past){0}, error);
}

Statement *repeated_surrogates(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList values = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(values,
                for_kind(writer, "shown", FIELD_AT(layout, i)->column,
                         target_column(layout, "d", FIELD_AT(layout, i)->column)));
    return sql_statement(writer, "repeated_surrogates", "shown_key", sql_commas(values));
}

static gboolean report_facts(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Audit *audit = data;
    json_auto_t *fault =
        json_pack("{s:s, s:s, s:o, s:s, s:s, s:I}", "job", audit->dim->job->name, "fault", "wrong_fact",
                  "key", key_to_json(audit->dim->layout, row, 1), "table", audit->fact->table->name, "column",
                  audit->fact->pointer->name, "facts", (json_int_t)cursor_number(row, 0));
    ++*audit->faults;
    audit->listener(fault, audit->data);
    return TRUE;
}

/* Waiting facts are no fault, since the next run sets them. */
static gboolean audit_facts(Audit *audit, GError **error)
{
    const Dimension *dim = audit->dim;
    const Layout *layout = dim->layout;
    Spans spans;
    gboolean read = survey_facts(dim, &spans, error);
    for (guint i = 0; read && i < 2 * layout->facts->len; i++) {
        audit->fact = FACT_AT(layout, i / 2);
        Move move;
        if (!find_move(dim, audit->fact, spans, i % 2 ? MOVE_OF_STRAYS : MOVE_OF_CHANGED, TRUE, &move, error))
            return FALSE;
        read = !move.match
            || session_read(
                dim->session,
                sql_statement(dim->writer, "list_wrong_facts", "table",
                              sql_table(dim->writer, audit->fact->table), "query", move.rows, "match",
                              sql_piece(dim->writer, "both", move.match, fact_is_set(layout, audit->fact)),
                              "shown_key", shown_key(layout, "c"), "c_key", key_columns(layout, "c")),
                report_facts, audit, error);
    }
    return read;
}

gboolean verify_dimension(const Job *job, ObjectListener listener, gpointer data, gint64 *faults,
                          GError **error)
{
    g_autoptr(Store) store = open_to_read(job, NULL, error);
    const Dimension *dim = store ? open_target(store, error) : NULL;
    Audit audit = {dim, listener, data, faults, .shown_key = dim ? shown_key(dim->layout, "w") : NULL};
    *faults = 0;
    if (!(dim && work_prepare(dim, error) && begin_transaction(dim, error) && gather_all_versions(dim, error)
          && read_keys(dim, &(Grouping){0}, audit_key, NULL, &audit, error)))
        return FALSE;
    const Column *surrogate = dim->layout->surrogate_key;
    audit.flaws = 1U << FLAW_REPEATED_SURROGATE;
    return (!surrogate || table_is_unique_on(dim->layout->target, surrogate)
            || session_read(dim->session, repeated_surrogates(dim->layout), report_key, &audit, error))
        && (!dim->layout->facts->len || audit_facts(&audit, error));
}

static gboolean repair_key(G_GNUC_UNUSED gint64 key, const Item *versions, guint count, const Sink *sink,
                           gpointer data, G_GNUC_UNUSED GError **error)
{
    ChangeSet *changes = data;
    changes->read += count;
    /* Which of a plain table's rows is the right one, nothing tells. */
    if (!changes->dim->layout->plain)
        timeline_audit(versions, count, sink);
    return TRUE;
}

/* A repair leaves these flags as they are, even where they have values that the job does not know. */
static const Layout *without_flags(const Layout *flagged)
{
    Layout *layout = writer_copy(flagged->writer, flagged);
    layout->deleted = layout->inferred = (FlagColumn){0};
    return layout;
}

static gboolean repair(Store *store, G_GNUC_UNUSED gconstpointer task, RunResult *result, GError **error)
{
    Past past;
    Written written;
    const Dimension *opened = open_target(store, error);
    const Dimension *dim = opened && set_up_job(store, opened->layout, error)
        ? begin_run(opened, FALSE, (Moment){0}, &past, error)
        : NULL;
    const Dimension *flagged = dim;
    Restated restated = {0};
    dim = dim ? dimension_as(dim, without_flags(dim->layout)) : NULL;
    ChangeSet changes = {.dim = dim, .bulk_from = G_MAXINT64, .newest_row = MICROS_MIN};
    if (!(dim && gather_all_versions(dim, error)
          && collect_answers(dim, &(Grouping){0}, (EasyRows){0}, repair_key, &changes, &changes, error)
          && apply_changes(&changes, &past, APPLY_UPDATE_INSERT, &written, error)
          && restate_all_facts(flagged, &restated, error)))
        return FALSE;
    count_changes(&changes, result);
    count_facts(&restated, result);
    written.undo.repair = result->written > 0;
    return commit_run(dim, &written, result, error);
}

void repair_dimension(const Job *job, const RunOptions *options, RunResult *result)
{
    run_recorded(job, &options->observer, repair, NULL, result);
}
