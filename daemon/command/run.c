#include "command/run.h"

#include "command/course.h"
#include "command/open.h"
#include "command/recorded.h"
#include "layout/build.h"
#include "load/columns.h"
#include "store/runs.h"
#include "store/setup.h"

gboolean load_dimension(Store *store, const Dimension *opened, const RunOptions *options, RunResult *result,
                        GError **error)
{
    const Layout *layout = note_columns(opened, error) && set_up_job(store, opened->layout, error)
        ? layout_as_created(opened->layout, error)
        : NULL;
    if (!layout)
        return FALSE;
    const Dimension *dim = dimension_as(opened, layout);
    result->notice = result->notice ? result->notice : missing_index_advice(dim);
    Findings found;
    for (const Staged *earlier = NULL;; earlier = writer_copy(dim->writer, &found.staged)) {
        if (!work_out_run(dim, !earlier && !opened->layout->target->exists, options, earlier, &found, error)
            || !carry_out_run(&found, options, result, error))
            return FALSE;
        if (!more_dates_follow(&found.staged))
            return TRUE;
        if (options->observer.earlier_run)
            options->observer.earlier_run(result, options->observer.data);
        run_result_clear(result);
        *result = new_result(dim->job);
        if (!record_start(store, result, error))
            return FALSE;
    }
}

static gboolean load(Store *store, const RunOptions *options, RunResult *result, GError **error)
{
    const Dimension *dim = open_for_load(store, error);
    return dim && load_dimension(store, dim, options, result, error);
}

void run_job(const Job *job, const RunOptions *options, RunResult *result)
{
    run_recorded(job, options, load, result);
}
