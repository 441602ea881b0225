#include "load/guards.h"

#include "base/error.h"
#include "base/names.h"
#include "layout/ranges.h"
#include "load/faults.h"
#include "load/missing.h"
#include "load/rejects.h"
#include "source/convert.h"
#include "source/raw.h"
#include "source/row_faults.h"
#include "store/values.h"

#include <math.h>

/* The input that has rows with the tally's first fault; NULL on an error. */
static const Input *input_at_fault(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    gint64 part = 0;
    return dim->job->source
            || session_number(dim->session,
                              sql_statement(dim->writer,
                                            dim->job->feeds ? "feed_of_fault" : "source_of_fault", "fault",
                                            sql_number(dim->writer, changes->tally.first_fault)),
                              &part, error)
        ? INPUT_AT(dim->layout, part)
        : NULL;
}

/* A key that the target's type refuses is known only as the source has it. */
static Statement *keys_at_fault(const Dimension *dim, const Input *input, Fault fault)
{
    Writer *writer = dim->writer;
    const Column *column =
        fault >= FAULT_REFUSED ? table_column_at(input->shape, fault - FAULT_REFUSED) : NULL;
    if (!column || !names_include(dim->job->key, column->name))
        return keys_where(dim->layout, "change_set", "fault", fault, 100);
    const Column *key = table_find(dim->layout->target, column->name, NULL);
    const char *too_large = out_of_range(writer, column, key, raw_column(writer, "r", input, column));
    return too_large ? keys_as_written(dim->layout, input, too_large)
                     : keys_as_written(with_raw_copy(dim)->layout, input,
                                       sql_piece(writer, "has_fault", sql_number(writer, fault)));
}

static gboolean check_bad_rows(const ChangeSet *changes, GError **error)
{
    const Dimension *dim = changes->dim;
    const Tally *tally = &changes->tally;
    if (!session_needs(dim->session, tally->bad.count && dim->job->on_bad_row != ON_BAD_ROW_REJECT))
        return TRUE;
    const Input *input = input_at_fault(changes, error);
    const char *keys = input ? name_keys(dim, keys_at_fault(dim, input, tally->first_fault), error) : NULL;
    if (!keys)
        return FALSE;
    const char *cure, *reason = explain_fault(dim, input, tally->first_fault, &cure);
    gint64 count = tally->first_fault_count, others = tally->bad.count - count;
    error_set(error, ERROR_REFUSED, "%" G_GINT64_FORMAT " %s of %s %s %s: %s%s", count,
              count == 1 ? "row" : "rows", input_name(input), count == 1 ? "has" : "have", reason, keys,
              others
                  ? sql_format(dim->writer, "; %" G_GINT64_FORMAT " more are bad for other reasons", others)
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
              input_name(INPUT_AT(dim->layout, 0)), dim->store->target->name, live);
    return error_hint(error, "check the extract; if it is right, `scdd run %s --force` loads it",
                      dim->job->name);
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

static gboolean check_empty_sources(const ChangeSet *changes, GError **error)
{
    const Input *input = changes->missed_source;
    if (!input)
        return TRUE;
    error_set(error, ERROR_REFUSED, "%s is empty, so the run would %s in %s",
              input->source->table
                  ? input->source->table
                  : sql_format(changes->dim->writer, "the query of source %u", input->part + 1),
              input->source->required ? "empty the versions that need it" : "blank the values that it gave",
              changes->dim->store->target->name);
    return error_hint(error, "check the extract; if it is right, `scdd run %s --force` loads it",
                      changes->dim->job->name);
}

static double share_of(gint64 whole, double percent)
{
    return floor((double)whole * percent / 100 + 1e-9);
}

/* A limit that is not set is the larger of 10 keys and 10%. */
static gboolean check_limit(const Dimension *dim, const char *setting, const char *verb, const Limit *limit,
                            gint64 count, GError **error)
{
    enum { USUAL_COUNT = 10, USUAL_PERCENT = 10 };
    double allowed = !limit->set ? USUAL_COUNT : limit->percent ? 0 : limit->amount;
    gint64 live = 0;
    if (!session_needs(dim->session, (double)count > allowed))
        return TRUE;
    double percent = !limit->set ? USUAL_PERCENT : limit->percent ? limit->amount : 0;
    if (!count_live_up_to(
            dim, percent > 0 ? (gint64)MIN(ceil((double)count * 100 / percent) + 1, 1e15) : (gint64)1e15,
            &live, error))
        return FALSE;
    allowed = MAX(allowed, share_of(live, percent));
    if ((double)count <= allowed)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "%s would %s %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT " live keys, and %s allows %.0f",
              dim->job->source ? input_name(INPUT_AT(dim->layout, 0)) : "the sources", verb, count, live,
              setting, allowed);
    return error_hint(error,
                      "check the extract; if it is right, `scdd run %s --force` loads it, or raise %s%s",
                      dim->job->name, dim->job->source ? "source." : "", setting);
}

static gboolean check_rejects(const ChangeSet *changes, GError **error)
{
    const Job *job = changes->dim->job;
    double allowed =
        job->max_rejects.percent ? share_of(changes->read, job->max_rejects.amount) : job->max_rejects.amount;
    gint64 count = changes->tally.bad.count;
    if (!job->max_rejects.set || job->on_bad_row != ON_BAD_ROW_REJECT
        || !session_needs(changes->dim->session, (double)count > allowed))
        return TRUE;
    if (!count_new_rejects(changes, &count, error))
        return FALSE;
    if ((double)count <= allowed)
        return TRUE;
    error_set(error, ERROR_REFUSED,
              "the run would set aside %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT
              " rows, and max_rejects allows %.0f; some have %s",
              count, changes->read, allowed,
              job->source ? explain_fault(changes->dim, INPUT_AT(changes->dim->layout, 0),
                                          changes->tally.first_fault, &(const char *){NULL})
                          : "faults");
    return error_hint(error, "check the extract; `scdd run %s --force` loads the rest, or raise max_rejects",
                      job->name);
}

/* The limit of each feed holds for the whole run. */
static gboolean check_changes(const ChangeSet *changes, GError **error)
{
    const Job *job = changes->dim->job;
    for (guint i = 0; !i || job_source_at(job, i - 1); i++) {
        const Limit *limit = i ? &job_source_at(job, i - 1)->max_changes : &job->max_changes;
        if (limit->set
            && !check_limit(changes->dim, "max_changes", "change", limit, changes->changed_keys, error))
            return FALSE;
    }
    return TRUE;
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
    return force
        || (check_empty_snapshot(changes, past, staged, error) && check_empty_sources(changes, error)
            && check_rejects(changes, error)
            && (!source || source->mode != MODE_SNAPSHOT
                || check_limit(dim, "max_deletes", "delete", &source->max_deletes,
                               changes->tally.types[ROW_DELETED], error))
            && check_changes(changes, error));
}
