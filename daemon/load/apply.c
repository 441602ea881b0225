#include "load/apply.h"

#include "base/error.h"
#include "load/journal.h"
#include "load/memory.h"
#include "load/merge.h"
#include "load/proof.h"
#include "load/rebuild.h"
#include "load/surrogates.h"
#include "load/update_insert.h"
#include "session/interrupt.h"

static gboolean write_target(const ChangeSet *changes, Apply way, GError **error)
{
    static gboolean (*const ways[])(const ChangeSet *, gboolean *,
                                    GError **) = {update_and_insert, merge_changes, rebuild_target};
    gboolean counts_agree = TRUE;
    if (ways[way](changes, &counts_agree, error))
        return counts_agree || prove_changes(changes, error);
    return changes->reshaping.empties && interrupt_check(NULL)
        && error_hint(error,
                      "the run leaves a version that ends where it starts; if %s forbids that, set "
                      "target.empty_versions: delete",
                      changes->dim->store->target->name);
}

gboolean apply_changes(const ChangeSet *changes, const Past *past, Apply way, Written *written,
                       GError **error)
{

    const Dimension *dim = changes->dim;
    gboolean writes = versions_to_write(&changes->tally) > 0, empty = past->target_is_empty && !writes,
             drops = FALSE;
    g_assert(dim->session->in_transaction);
    g_assert(!changes->tally.types[ROW_UNDECIDED] || session_rehearses(dim->session));
    *written = (Written){.state = past->state.target};
    if (writes)
        written->undo = (UndoState){.target = &past->undoes_to,
                                    .columns = journalled_roles(dim->layout),
                                    .removed = changes->tally.touch[TOUCH_REMOVE].count > 0};
    if ((writes
         && !(count_keys_up(changes, &written->state.last_key, error) && write_journal(changes, error)
              && write_target(changes, way, error)))
        || !write_memory(changes, past, &drops, error)
        || (changes->tally.touch[TOUCH_REMOVE].count && !target_is_empty(dim, &empty, error)))
        return FALSE;
    written->state.had_rows = !empty;
    written->state.only_others_wrote &= !writes || !dim->layout->inputs->len;
    written->state.last_drop = drops ? written->state.step : written->state.last_drop;
    written->state.newest_row = MAX(written->state.newest_row, changes->newest_row);
    return TRUE;
}
