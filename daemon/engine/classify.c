/* From the source to the change set: by one join for most rows, and through the timeline for the rest. */
#include "base/error.h"
#include "engine/run.h"

static void add_share(Share *share, const Cursor *row)
{
    enum { COUNT = 6, FIRST, LAST };
    Range range = {cursor_number(row, FIRST), cursor_number(row, LAST)};
    share->range = share->count
        ? (Range){MIN(share->range.first, range.first), MAX(share->range.last, range.last)}
        : range;
    share->count += cursor_number(row, COUNT);
}

static gboolean add_to_tally(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { TYPE, ORIGIN, TOUCH, OPENS, REMEMBER, FAULT, COUNT };
    Tally *tally = data;
    gint64 count = cursor_number(row, COUNT), type = CLAMP(cursor_number(row, TYPE), 0, ROW_UNDECIDED);
    Fault fault = cursor_number(row, FAULT);
    add_share(&tally->all, row);
    tally->staged += cursor_number(row, ORIGIN) == ORIGIN_STAGED ? count : 0;
    if (fault) {
        add_share(&tally->bad, row);
        if (!tally->first_fault || fault < tally->first_fault)
            tally->first_fault = fault, tally->first_fault_count = 0;
        tally->first_fault_count += fault == tally->first_fault ? count : 0;
        return TRUE;
    }
    tally->types[type] += count;
    tally->missing += type && cursor_number(row, ORIGIN) == ORIGIN_MISSING ? count : 0;
    add_share(&tally->touch[CLAMP(cursor_number(row, TOUCH), 0, TOUCH_REMOVE)], row);
    add_share(&tally->opens[CLAMP(cursor_number(row, OPENS), 0, OPENS_INHERITING)], row);
    add_share(&tally->remember[CLAMP(cursor_number(row, REMEMBER), 0, REMEMBER_FORGET)], row);
    return TRUE;
}

gboolean tally_changes(Run *run, GError **error)
{
    run->tally = (Tally){0};
    return session_read(run->session, sql_plain(run->writer, "tally"), add_to_tally, &run->tally, error);
}

/* A row that looks unchanged may yet conflict with another of its key, or win over it. */
static gboolean look_for_repeats(Run *run, GError **error)
{
    gint64 distinct = 0, found = 0;
    if (!session_number(run->session, plan_count_repeats(&run->plan), &distinct, error))
        return FALSE;
    if (distinct < run->result->read
        && !(work_begin(run, WORK_REPEATS, error)
             && session_write(run->session, plan_find_repeats(&run->plan), &found, error)
             && work_analyze(run, WORK_REPEATS, found, error)))
        return FALSE;
    run->plan.keeps_repeats = found > 0;
    return TRUE;
}

static gboolean find_missing(Run *run, GError **error)
{
    const Source *source = run->job->source;
    if (source->mode != MODE_SNAPSHOT || run->plan.target_is_empty)
        return TRUE;
    if (source->scope
        && !(work_begin(run, WORK_SCOPE, error)
             && session_do(run->session, plan_find_scope(&run->plan), error)))
        return FALSE;
    return source->on_missing == ON_MISSING_KEEP || run->skips_snapshots
        || session_do(run->session, plan_find_missing(&run->plan), error);
}

static gboolean join_source(Run *run, GError **error)
{
    Session *session = run->session;
    gboolean counts = run->plan.counts_in_passing;
    return (!counts || session_do(session, sql_plain(run->writer, "start_counting"), error))
        && session_do(session, plan_classify(&run->plan), error)
        && (!counts
            || session_number(session, sql_plain(run->writer, "read_count"), &run->result->read, error));
}

static gboolean classify_rows(Run *run, GError **error)
{
    run_stage(run, "classifying", 0, 0);
    run->plan.through_timeline = FALSE;
    plan_update(&run->plan);
    if (!work_begin(run, WORK_ROWS, error))
        return FALSE;
    for (guint i = 0; !run->job->source && i < run->layout->inputs->len; i++)
        if (!session_do(run->session, plan_copy_converted(&run->plan, INPUT_AT(run->layout, i)), error))
            return FALSE;
    if (run->job->source && !(join_source(run, error) && find_missing(run, error)))
        return FALSE;
    if (!check_ready(run, error) || !tally_changes(run, error) || !note_newest_row(run, error))
        return FALSE;
    /* An empty target keeps every row that is not remembered. Elsewhere a writer may have added some since
     * the count. */
    if (!run->job->source || (run->plan.target_is_empty && !run->plan.memory))
        run->result->read = run->tally.staged;
    else if (run->plan.target_is_empty && !count_source(run, error))
        return FALSE;
    return work_analyze(run, WORK_ROWS, run->tally.all.count, error);
}

static gboolean add_hard_keys(Run *run, const char *statement, gint64 *found, GError **error)
{
    gint64 rows = 0;
    gboolean added = session_write(run->session, plan_find_hard(&run->plan, statement), &rows, error);
    *found += rows;
    return added;
}

static gboolean find_hard_keys(Run *run, gint64 *found, GError **error)
{
    Plan *plan = &run->plan;
    gint64 distinct = run->tally.all.count;
    Statement *count = sql_statement(run->writer, "count_distinct", "source", work_table(run, WORK_ROWS),
                                     "grouped", writer_value(run->writer, "key"));
    if (!session_number(run->session, count, &distinct, error))
        return FALSE;
    plan->rows_repeat = distinct < run->tally.all.count;
    gboolean crowded = plan->rows_repeat || run->tally.types[ROW_UNDECIDED] || !run->job->source;
    gboolean has_past = run->job->source && !plan->target_is_empty,
             remembers = run->job->source && plan->memory;
    return !(crowded || has_past || remembers)
        || (work_begin(run, WORK_HARD, error)
            && (!crowded || add_hard_keys(run, "find_crowded_keys", found, error))
            && (!has_past || add_hard_keys(run, "find_unusual_keys", found, error))
            && (!remembers || add_hard_keys(run, "find_remembered_keys", found, error)));
}

static gboolean resolve_key(Run *run, gint64 key, const Item *items, guint count, const Sink *sink,
                            gpointer rules, GError **error)
{
    Outcome outcome = timeline_resolve(rules, items, count, sink);
    run->changed_keys += outcome.changed;
    run->replaced_known |= outcome.replaced;
    return !outcome.refusal || refuse_key(run, key, &outcome, error);
}

static gboolean add_to_count(const Cursor *row, gpointer count, G_GNUC_UNUSED GError **error)
{
    *(gint64 *)count += cursor_number(row, 0);
    return FALSE;
}

static gboolean resolve_hard_keys(Run *run, GError **error)
{
    gint64 found = 0;
    run->changed_keys = run->tally.types[ROW_CHANGED];
    run->replaced_known = FALSE;
    if (run->tally.all.count && !find_hard_keys(run, &found, error))
        return FALSE;
    if (!found)
        return TRUE;
    g_autofree gboolean *required = g_new0(gboolean, run->layout->inputs->len);
    for (guint i = 0; i < run->layout->inputs->len; i++)
        required[i] = INPUT_AT(run->layout, i)->source->required;
    Rules rules = plan_rules(&run->plan);
    rules.required = required;
    run->changed_keys = 0;
    gint64 last_easy = run->tally.all.range.last;
    if (!(work_begin(run, WORK_KEYS, error)
          && session_write(run->session, sql_plain(run->writer, "number_keys"), &found, error)
          && work_analyze(run, WORK_KEYS, found, error) && resolve_keys(run, resolve_key, &rules, error)))
        return FALSE;
    return !run->job->source || !run->job->source->max_changes.set
        || session_read(run->session,
                        sql_statement(run->writer, "count_easy_changes", "last", number_text(last_easy).text),
                        add_to_count, &run->changed_keys, error);
}

static void count_rows(const Run *run)
{
    RunResult *result = run->result;
    result->rejected = run->tally.bad.count;
    gint64 accounted = result->rejected - run->tally.missing;
    for (RowType type = ROW_NEW; type < ROW_TYPES; type++)
        accounted += result->rows[type] = run->tally.types[type];
    if (run->job->source)
        result->read = MAX(result->read, accounted);
    result->rows[ROW_UNCHANGED] = MAX(result->read - accounted, 0);
}

gboolean make_change_set(Run *run, GError **error)
{
    Plan *plan = &run->plan;
    gboolean dated = run->layout->feed == FEED_DATED;
    plan->keeps_repeats = FALSE;
    if (run->job->source
        && !(choose_joins(run, error) && (dated || plan->target_is_empty || look_for_repeats(run, error))))
        return FALSE;
    if (!classify_rows(run, error) || !resolve_hard_keys(run, error))
        return FALSE;
    /* A dated row conflicts only with one of the same time. That one was dropped if it is known, so the
       search for it can wait until a row has in fact replaced a known one. */
    if (dated && run->replaced_known
        && !(look_for_repeats(run, error)
             && (!plan->keeps_repeats || (classify_rows(run, error) && resolve_hard_keys(run, error)))))
        return FALSE;
    count_rows(run);
    return TRUE;
}
