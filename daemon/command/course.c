#include "command/course.h"

#include "layout/times.h"
#include "load/compare.h"
#include "load/guards.h"
#include "load/rejects.h"
#include "source/raw.h"
#include "store/commit.h"
#include "store/lock.h"
#include "store/runs.h"
#include "store/work.h"

const Dimension *begin_run(const Dimension *dim, gboolean target_is_new, Moment as_of, Past *past,
                           GError **error)
{
    Moment now;
    if (!(begin_transaction(dim, error) && read_clock(dim->session, as_of, &now, error)
          && recall_past(dim, target_is_new, past, error)))
        return NULL;
    return dimension_with(dimension_as(dim, layout_at(dim->layout, now)), "step",
                          sql_number(dim->writer, past->state.target.step));
}

gboolean work_out_run(const Dimension *opened, gboolean target_is_new, const RunOptions *options,
                      const Staged *earlier, Findings *found, GError **error)
{
    const Dimension *dim = with_copy_for_run(opened, options->retry_rejects, error);
    dim = dim ? begin_run(dim, target_is_new, options->as_of, &found->past, error) : NULL;
    if (!dim || !stage_source(dim, &found->past.state, options, earlier, &found->staged, error))
        return FALSE;
    if (found->staged.date.set)
        dim = dimension_as(dim, layout_at(dim->layout, found->staged.date));
    if (found->staged.until.set)
        dim = dimension_as(dim, layout_until(dim->layout, found->staged.until));
    return find_changes(dim, &found->past, &found->staged, options, &found->changes, error);
}

Reach reach_of(const Findings *found, const RunOptions *options)
{
    return (Reach){
        &found->changes,
        session_needs(found->changes.dim->session,
                      options->full || facts_are_unseen(found->changes.dim->layout, &found->past.state))};
}

void count_facts(const Restated *restated, RunResult *result)
{
    result->extra[COUNT_FACTS] = restated->facts;
    result->extra[COUNT_INFERRED] = restated->inferred;
    result->written += restated->inferred;
}

gboolean commit_run(const Dimension *dim, const Written *written, RunResult *result, GError **error)
{
    session_stage(dim->session, "committing", 0, 0);
    return state_write_target(dim->store, &written->state, error)
        && record_finish(dim->store, result, written->state.step, &written->undo, error)
        && work_clear_all(dim, error)
        && commit_recorded(dim->store, dim->job->name, result->number, RUN_OK, error);
}

gboolean carry_out_run(const Findings *found, const RunOptions *options, RunResult *result, GError **error)
{
    const ChangeSet *changes = &found->changes;
    const Dimension *dim = with_bad_rows(changes);
    const State *before = &found->past.state;
    Written written;
    Progress progress, undoes_to = before->progress;
    gboolean deleted;
    Reach reach = reach_of(found, options);
    Restated restated;
    count_changes(changes, result);
    run_result_note(result, found->staged.notice);
    if (!(check_guards(changes, &found->past, &found->staged, options->force, error)
          && note_progress(dim, &found->staged, before, &progress, error)
          && apply_with_facts(&reach, &found->past, dim->job->apply, &written, &restated, error)
          && record_expire(dim, result, &before->target, &written.state.undo_floor, error)
          && keep_rejects(changes, result, error) && consume_source(dim, &found->staged, &deleted, error)))
        return FALSE;
    count_facts(&restated, result);
    note_facts_seen(dim->layout, &written.state, &progress);
    undoes_to.dates = NULL; /* see with_dates_of */
    written.undo.job = progress_equal(&before->progress, &progress) ? NULL : &undoes_to;
    written.undo.deleted_staging = deleted;
    written.undo.backfilled =
        found->staged.until.set ? state_keep(dim->writer, json_integer(found->staged.date.micros)) : NULL;
    return (!written.undo.job || state_write_progress(dim->store, dim->job->name, &progress, error))
        && commit_run(dim, &written, result, error);
}
