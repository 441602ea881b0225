#include "load/guards.h"

#include "base/error.h"
#include "load/faults.h"
#include "load/missing.h"
#include "load/values.h"

#include <math.h>

static const char *source_name(const Dimension *dim)
{
    return input_name(INPUT_AT(dim->layout, 0));
}

static gboolean check_bad_rows(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    const Tally *tally = &changes->tally;
    if (!tally->bad.count || dim->job->on_bad_row == ON_BAD_ROW_REJECT)
        return TRUE;
    const char *keys =
        name_keys(dim, keys_where(dim->layout, "change_set", "fault", tally->first_fault, 100), error);
    gint64 part = 0;
    const char *fault = sql_number(dim->writer, tally->first_fault);
    if (!keys
        || (!dim->job->source
            && !session_number(dim->session, sql_statement(dim->writer, "source_of_fault", "fault", fault),
                               &part, error)))
        return FALSE;
    const char *cure, *reason = explain_fault(dim, INPUT_AT(dim->layout, part), tally->first_fault, &cure);
    gint64 count = tally->first_fault_count, others = tally->bad.count - count;
    error_set(
        error, ERROR_REFUSED, "%" G_GINT64_FORMAT " %s of %s %s %s: %s%s", count, count == 1 ? "row" : "rows",
        input_name(INPUT_AT(dim->layout, part)), count == 1 ? "has" : "have", reason, keys,
        others ? sql_format(dim->writer, "; %" G_GINT64_FORMAT " more are bad for other reasons", others)
               : "");
    return error_hint(error, "%s, or set on_bad_row: reject to load the rest", cure);
}

static gboolean check_empty_snapshot(const ChangeSet *changes, const Past *past, const Staged *staged,
                                     GError **error)
{
    const Dimension *dim = changes->dim;
    gint64 live = 0;
    if (dim->layout->feed != FEED_SNAPSHOT || changes->read || staged->copied || past->target_is_empty)
        return TRUE;
    if (!count_live(dim, FALSE, &live, error))
        return FALSE;
    if (!live)
        return TRUE;
    error_set(error, ERROR_REFUSED, "the snapshot in %s is empty, but %s has %" G_GINT64_FORMAT " live keys",
              source_name(dim), dim->store->target->name, live);
    return error_hint(error, "check the extract; if it is right, `scdd run %s --force` loads it",
                      dim->job->name);
}

/* A limit that is not set is the larger of `least` and 10%. */
static gboolean check_limit(const Dimension *dim, const char *setting, const char *verb, const Limit *limit,
                            gint64 count, GError **error)
{
    enum { USUAL_COUNT = 10, USUAL_PERCENT = 10 };
    double allowed = !limit->set ? USUAL_COUNT : limit->percent ? 0 : limit->amount;
    gint64 live = 0;
    if (!session_needs(dim->session, (double)count > allowed))
        return TRUE;
    if (!count_live(dim, TRUE, &live, error))
        return FALSE;
    if (!limit->set || limit->percent)
        allowed =
            MAX(allowed, floor((double)live * (limit->set ? limit->amount : USUAL_PERCENT) / 100 + 1e-9));
    if ((double)count <= allowed)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "%s would %s %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " live keys, and %s allows %.0f",
              source_name(dim), verb, count, live, setting, allowed);
    return error_hint(error,
                      "check the extract; if it is right, `scdd run %s --force` loads it, or raise source.%s",
                      dim->job->name, setting);
}

static gboolean check_run_time(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    Moment open = dim->job->target.valid_to.open;
    gboolean writes_own_time =
        changes->tally.missing || (!INPUT_AT(dim->layout, 0)->time && changes->tally.all.count);
    if (!open.set || !writes_own_time || dim->layout->run_at < layout_time(dim->layout, open))
        return TRUE;
    error_set(error, ERROR_REFUSED, "the run's time is %s, at or past the open end %s",
              micros_show(dim->layout->run_at).text, micros_show(open.micros).text);
    return error_hint(error, "check --as-of and target.valid_to.open");
}

gboolean check_guards(const ChangeSet *changes, const Past *past, const Staged *staged, gboolean force,
                      GError **error)
{
    const Dimension *dim = changes->dim;
    const Source *source = dim->job->source;
    gboolean rehearses = session_rehearses(dim->session);
    if ((!check_bad_rows(changes, rehearses ? NULL : error) && !rehearses)
        || (source && !check_run_time(changes, error)))
        return FALSE;
    if (!source || force)
        return TRUE;
    return check_empty_snapshot(changes, past, staged, error)
        && (source->mode != MODE_SNAPSHOT
            || check_limit(dim, "max_deletes", "delete", &source->max_deletes,
                           changes->tally.types[ROW_DELETED], error))
        && (!source->max_changes.set
            || check_limit(dim, "max_changes", "change", &source->max_changes, changes->changed_keys, error));
}
