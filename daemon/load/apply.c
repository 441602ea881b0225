#include "load/apply.h"

#include "base/error.h"
#include "load/digest.h"
#include "load/journal.h"
#include "load/memory.h"
#include "load/merge.h"
#include "load/proof.h"
#include "load/rebuild.h"
#include "load/surrogates.h"
#include "load/update_insert.h"
#include "session/interrupt.h"
#include "store/statistics.h"

static gboolean write_target(const ChangeSet *changes, Apply way, GError **error)
{
    static gboolean (*const ways[])(const ChangeSet *, gboolean *,
                                    GError **) = {update_and_insert, merge_changes, rebuild_target};
    gboolean counts_agree = TRUE;
    if ((changes->table == WORK_TABLES ? insert_first_load : ways[way])(changes, &counts_agree, error))
        return counts_agree || prove_changes(changes, error);
    return changes->reshaping.empties && interrupt_check(NULL)
        && error_hint(error,
                      "the run leaves a version that ends where it starts; if %s forbids that, set "
                      "target.empty_versions: delete",
                      changes->dim->store->target->name);
}

static gboolean write_versions(const ChangeSet *found, const Past *past, Apply way, Written *written,
                               GError **error)
{
    ChangeSet changes = *found;
    const Dimension *dim = changes.dim = count_keys_up(found, &written->state.last_key, error);
    gint64 count = rows_inserting(&changes.tally).count, highest = past->target_is_empty ? G_MININT64 + 1 : 0;
    gboolean digests = dim && count >= changes.bulk_from && can_digest(dim->layout);
    Inserted inserted = {0};
    if (!dim
        || (digests && !past->target_is_empty
            && !session_number(dim->session, sql_plain(dim->writer, "highest_key"), &highest, error))
        || !journal_touched(&changes, error) || !write_target(&changes, way, error)
        || (digests
            && !(analyze_grown_tables(dim, error) && digest_inserted(dim, highest, &inserted, error))))
        return FALSE;
    /* The range must hold this run's versions and no others. */
    digests &= inserted.count == count;
    written->undo = (UndoState){.target = &past->undoes_to,
                                .columns = journalled_roles(dim->layout),
                                .inserted = digests ? writer_copy(dim->writer, &inserted) : NULL,
                                .removed = changes.tally.touch[TOUCH_REMOVE].count > 0};
    return journal_written(&changes, !digests, error);
}

void note_inserts(const Layout *layout, const Past *past, Written *written)
{
    written->state.writes += !written->undo.target;
    written->state.had_rows = TRUE;
    written->state.only_others_wrote = FALSE;
    written->undo.target = &past->undoes_to;
    written->undo.columns = journalled_roles(layout);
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

    if ((writes && !write_versions(changes, past, way, written, error))
        || !write_memory(changes, past, &drops, error)
        || (changes->tally.touch[TOUCH_REMOVE].count && !target_is_empty(dim, &empty, error)))
        return FALSE;
    written->state.had_rows = !empty;
    written->state.writes += writes;
    written->state.only_others_wrote &= !writes || !dim->layout->inputs->len;
    written->state.last_drop = drops ? written->state.step : written->state.last_drop;
    written->state.newest_row = MAX(written->state.newest_row, changes->newest_row);
    return TRUE;
}
