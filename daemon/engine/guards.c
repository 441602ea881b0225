/* The reasons to refuse a run, each with its cure. */
#include "base/duration.h"
#include "base/error.h"
#include "engine/run.h"

#include <math.h>

static const char *source_name(const Run *run)
{
    return input_name(INPUT_AT(run->layout, 0));
}

static const char *time_columns(const Run *run, const Input *input)
{
    const Column *times[] = {input->time, input->end, input->snapshot_at};
    SqlList names = sql_list(run->writer);
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        sql_add(names, times[i] ? times[i]->name : NULL);
    return sql_join(names, " or ");
}

/* The reason, as the end of "a row that ...", and the cure. */
static const char *explain_fault(const Run *run, const Input *input, Fault fault, const char **cure)
{
    Writer *writer = run->writer;
    *cure = "correct the rows";
    if (fault >= FAULT_COLUMNS) {
        const Field *field = FIELD_AT(run->layout, (fault - FAULT_COLUMNS) / 2);
        const Column *column = field->column;
        if (fault % 2 == 0)
            return sql_format(writer,
                              field->role == ROLE_KEY ? "NULL in the key column %s"
                                                      : "NULL in column %s, which is NOT NULL in the target",
                              column->name);
        *cure = "widen the target's column";
        return sql_format(writer, "a value too long for column %s, which is %s", column->name, column->type);
    }
    g_autofree char *window = duration_format(MAX(run->job->late_window, 0));
    switch (fault) {
    case FAULT_NO_TIME:
        return sql_format(writer, "a NULL or unreadable time in %s", time_columns(run, input));
    case FAULT_PAST_OPEN:
        return sql_format(writer, "a time in %s at or past the open end, target.valid_to.open",
                          time_columns(run, input));
    case FAULT_CONFLICT:
        *cure = "set source.order_by to say which row wins";
        return "a conflict with another row of the same key and time";
    case FAULT_TOO_LATE:
        *cure = "raise late_window";
        return sql_format(writer, "a change further behind its key's newest row than the late_window of %s",
                          window);
    case FAULT_FINAL:
        *cure = "leave such rows out with source.where";
        return "a change to history that scdd took over, which is final";
    case FAULT_OVERLAP:
        return "an interval that overlaps another of its key and disagrees with it";
    default:
        return "an interval that ends before it starts";
    }
}

const char *describe_fault(const Run *run, const Input *input, Fault fault)
{
    const char *cure;
    return explain_fault(run, input, fault, &cure);
}

static gboolean check_bad_rows(Run *run, GError **error)
{
    const Tally *tally = &run->tally;
    if (!tally->bad.count || run->job->on_bad_row == ON_BAD_ROW_REJECT)
        return TRUE;
    g_autofree char *keys = NULL;
    gint64 part = 0;
    const char *fault = sql_number(run->writer, tally->first_fault);
    if (!name_keys(run, plan_name_keys(&run->plan, "change_set", "fault", tally->first_fault, 100), &keys,
                   error)
        || (!run->job->source
            && !session_number(run->session, sql_statement(run->writer, "source_of_fault", "fault", fault),
                               &part, error)))
        return FALSE;
    const char *cure, *reason = explain_fault(run, INPUT_AT(run->layout, part), tally->first_fault, &cure);
    gint64 count = tally->first_fault_count, others = tally->bad.count - count;
    error_set(
        error, ERROR_REFUSED, "%" G_GINT64_FORMAT " %s of %s %s %s: %s%s", count, count == 1 ? "row" : "rows",
        input_name(INPUT_AT(run->layout, part)), count == 1 ? "has" : "have", reason, keys,
        others ? sql_format(run->writer, "; %" G_GINT64_FORMAT " more are bad for other reasons", others)
               : "");
    return error_hint(error, "%s, or set on_bad_row: reject to load the rest", cure);
}

gboolean refuse_key(Run *run, gint64 key, const Outcome *outcome, GError **error)
{
    g_autofree char *name = NULL;
    if (!name_keys(run, plan_name_keys(&run->plan, "keys", "n", key, 1), &name, error))
        return FALSE;
    const char *target = run->target->name;
    switch (outcome->refusal) {
    case REFUSAL_BACKWARDS:
        error_set(error, ERROR_REFUSED,
                  "the run's time is %s, but the history of %s in %s already goes to %s",
                  micros_show(run->plan.run_at).text, name, target, micros_show(outcome->time).text);
        return error_hint(error, "check --as-of, the database's clock and the job's timezone");
    case REFUSAL_UNKNOWN_OPEN:
        error_set(error, ERROR_REFUSED,
                  "the newest version of %s in %s ends at %s, which looks like an open end", name, target,
                  micros_show(outcome->time == MICROS_MAX - 1 ? MICROS_MAX : outcome->time).text);
        return error_hint(error, "set target.valid_to.open to the time that stands for an open end");
    default:
        error_set(error, ERROR_REFUSED, "%s has %s in %s", name,
                  outcome->refusal == REFUSAL_TWO_CURRENT ? "two current versions" : "versions that overlap",
                  target);
        return error_hint(error, "`scdd verify %s` lists such keys, and --repair mends them", run->job->name);
    }
}

static gboolean count_live(Run *run, gboolean in_scope, gint64 *live, GError **error)
{
    *live = 0;
    return run->plan.target_is_empty
        || session_number(run->session, plan_count_live(&run->plan, in_scope), live, error);
}

static gboolean check_empty_snapshot(Run *run, GError **error)
{
    gint64 live = 0;
    if (run->job->source->mode != MODE_SNAPSHOT || run->result->read || run->staged_rows)
        return TRUE;
    if (!count_live(run, FALSE, &live, error) || !live)
        return !error || !*error;
    error_set(error, ERROR_REFUSED, "the snapshot in %s is empty, but %s has %" G_GINT64_FORMAT " live keys",
              source_name(run), run->target->name, live);
    return error_hint(error, "check the extract; if it is right, `scdd run %s --force` loads it",
                      run->job->name);
}

/* A limit that is not set is the larger of `least` and 10%. */
static gboolean check_limit(Run *run, const char *setting, const char *verb, const Limit *limit, gint64 count,
                            GError **error)
{
    enum { USUAL_COUNT = 10, USUAL_PERCENT = 10 };
    double allowed = !limit->set ? USUAL_COUNT : limit->percent ? 0 : limit->amount;
    gint64 live = 0;
    if ((double)count <= allowed)
        return TRUE;
    if (!count_live(run, TRUE, &live, error))
        return FALSE;
    if (!limit->set || limit->percent)
        allowed =
            MAX(allowed, floor((double)live * (limit->set ? limit->amount : USUAL_PERCENT) / 100 + 1e-9));
    if ((double)count <= allowed)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "%s would %s %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " live keys, and %s allows %.0f",
              source_name(run), verb, count, live, setting, allowed);
    return error_hint(error,
                      "check the extract; if it is right, `scdd run %s --force` loads it, or raise source.%s",
                      run->job->name, setting);
}

static gboolean check_run_time(const Run *run, GError **error)
{
    Moment open = run->job->target.valid_to.open;
    gboolean writes_own_time =
        run->tally.missing || (!INPUT_AT(run->layout, 0)->time && run->tally.all.count);
    if (!open.set || !writes_own_time || run->plan.run_at < layout_time(run->layout, open))
        return TRUE;
    error_set(error, ERROR_REFUSED, "the run's time is %s, at or past the open end %s",
              micros_show(run->plan.run_at).text, micros_show(open.micros).text);
    return error_hint(error, "check --as-of and target.valid_to.open");
}

gboolean check_guards(Run *run, GError **error)
{
    const Source *source = run->job->source;
    if (!check_bad_rows(run, error) || (source && !check_run_time(run, error)))
        return FALSE;
    if (!source || run->options->force)
        return TRUE;
    return check_empty_snapshot(run, error)
        && (source->mode != MODE_SNAPSHOT
            || check_limit(run, "max_deletes", "delete", &source->max_deletes, run->result->rows[ROW_DELETED],
                           error))
        && (!source->max_changes.set
            || check_limit(run, "max_changes", "change", &source->max_changes, run->changed_keys, error));
}
