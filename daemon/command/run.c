#include "command/run.h"

#include "base/error.h"
#include "command/course.h"
#include "command/open.h"
#include "command/recorded.h"
#include "layout/build.h"
#include "load/columns.h"
#include "session/catalog.h"
#include "store/runs.h"
#include "store/setup.h"
#include "store/work.h"

/* Only the source's rows tell whether the table is needed, and it cannot be created inside the transaction.
 */
static gboolean check_marks_table(Store *store, const Findings *found, GError **error)
{
    if (!found->staged.keeps_marks || store_has_own_table(store, "marks"))
        return TRUE;
    if (session_rehearses(store->session))
        return set_up_own(store, found->changes.dim->layout, "marks", NULL, error);
    session_rollback(store->session);
    store->session->worth_retrying = set_up_own(store, found->changes.dim->layout, "marks", NULL, error);
    return store->session->worth_retrying
        && error_set(
               error, ERROR_FAILED,
               "the source has rows without a watermark, for which scdd has created a table of its own");
}

/* The later dates of a first load need the new target's indexes by name. */
static const Layout *layout_to_load(const Dimension *opened, GError **error)
{
    const Layout *layout = layout_as_created(opened->layout, error);
    const Source *source = opened->job->source;
    if (!layout || opened->layout->target->exists || !source || !source->snapshot_at.column)
        return layout;
    g_autoptr(Table) target = table_copy(layout->target);
    return catalog_describe_indexes(opened->session, target, error) ? layout_for(layout, target, error)
                                                                    : NULL;
}

static gboolean finish_run(Store *store, const Findings *found, const RunOptions *options, RunResult *result,
                           GError **error)
{
    return check_marks_table(store, found, error) && carry_out_run(found, options, result, error);
}

/* A run of its own, whose memory is freed, since there may be thousands. It moves `first` on by one date. */
static gboolean load_next_date(Store *store, const Dimension *dim, const RunOptions *options, Staged *first,
                               RunResult *result, GError **error)
{
    if (options->observer.earlier_run)
        options->observer.earlier_run(result, options->observer.data);
    run_result_clear(result);
    *result = new_result(dim->job);
    g_autoptr(Writer) of_store = writer_apart(store->writer);
    g_autoptr(Writer) of_layout = writer_apart(dim->writer);
    Store own_store = *store;
    Layout layout = *dim->layout;
    own_store.writer = of_store;
    layout.writer = of_layout;
    dim = &(Dimension){dim->job, &own_store, dim->session, &layout, of_layout, dim->made};
    Findings found;
    gboolean loaded = record_start(&own_store, result, error) && work_free(dim, error)
        && work_out_run(dim, FALSE, options, first, &found, error)
        && finish_run(store, &found, options, result, error);
    first->next_date++;
    return loaded;
}

gboolean load_dimension(Store *store, const Dimension *opened, const RunOptions *options, RunResult *result,
                        GError **error)
{
    const Layout *layout = check_before_altering(opened, error) && set_up_job(store, opened->layout, error)
        ? layout_to_load(opened, error)
        : NULL;
    if (!layout)
        return FALSE;
    const Dimension *dim = dimension_as(opened, layout);
    g_autofree char *advice = missing_index_advice(dim);
    run_result_note(result, advice);
    Findings found;
    gboolean loaded = work_out_run(dim, !opened->layout->target->exists, options, NULL, &found, error)
        && finish_run(store, &found, options, result, error);
    while (loaded && more_dates_follow(&found.staged))
        loaded = load_next_date(store, dim, options, &found.staged, result, error);
    return loaded;
}

static gboolean load(Store *store, gconstpointer options, RunResult *result, GError **error)
{
    gboolean paused;
    const Dimension *dim = pause_read(store, &paused, error) ? open_for_load(store, error) : NULL;
    if (paused)
        run_result_note(
            result,
            sql_format(store->session->writer,
                       "the job is paused, so its schedule does not run it; `scdd resume %s` restarts that",
                       store->job->name));
    return dim && load_dimension(store, dim, options, result, error);
}

void run_job(const Job *job, const RunOptions *options, RunResult *result)
{
    GError *error = NULL;
    if (check_run_options(job, options, &error)) {
        run_recorded(job, &options->observer, load, options, result);
        return;
    }
    *result = new_result(job);
    run_result_fail(result, error);
}
