/* Applies the change set to the target, in batches, with its journal and the rows to remember. */
#include "base/error.h"
#include "engine/run.h"

static gint64 touched(const Tally *tally)
{
    return tally->touch[TOUCH_CLOSE].count + tally->touch[TOUCH_REWRITE].count
        + tally->touch[TOUCH_REMOVE].count;
}

static Share together(Share one, Share other)
{
    if (!one.count || !other.count)
        return one.count ? one : other;
    return (Share){one.count + other.count,
                   {MIN(one.range.first, other.range.first), MAX(one.range.last, other.range.last)}};
}

static Share inserted(const Tally *tally)
{
    return together(tally->opens[OPENS_FRESH], tally->opens[OPENS_INHERITING]);
}

gint64 changes_to_write(const Tally *tally)
{
    return touched(tally) + inserted(tally).count;
}

static gboolean check_count(const Run *run, const char *stage, gint64 written, gint64 expected,
                            GError **error)
{
    if (written == expected)
        return TRUE;
    error_set(error, ERROR_FAILED, "%s wrote %" G_GINT64_FORMAT " rows of %s, not %" G_GINT64_FORMAT, stage,
              written, run->target->name, expected);
    return error_hint(error, "another session, a trigger or a rule is changing the table");
}

typedef Statement *(*Batch)(const Plan *plan, int which, Range range);

/* `expected` is checked unless it is negative: some engines count only the rows whose values differ. */
static gboolean in_batches(Run *run, const char *stage, Share share, gint64 size, Batch batch, int which,
                           gint64 expected, GError **error)
{
    gint64 written = 0, rows = 0, span = share.range.last - share.range.first + 1;
    /* The numbers may have gaps, and a few rows need no batches however far apart they lie. */
    size = share.count <= size ? span : size;
    for (gint64 first = share.range.first; share.count && first <= share.range.last;
         first += size, written += rows) {
        run_stage(run, stage, (first - share.range.first) / size, (span + size - 1) / size);
        if (!session_write(run->session, batch(&run->plan, which, (Range){first, first + size - 1}), &rows,
                           error))
            return FALSE;
    }
    return expected < 0 || check_count(run, stage, written, expected, error);
}

static Statement *touch_batch(const Plan *plan, int touch, Range range)
{
    return plan_touch(plan, touch, range);
}

static Statement *insert_batch(const Plan *plan, int opens, Range range)
{
    return plan_insert(plan, opens, range);
}

static Statement *merge_batch(const Plan *plan, G_GNUC_UNUSED int which, Range range)
{
    return plan_merge(plan, range);
}

static Statement *refill_batch(const Plan *plan, G_GNUC_UNUSED int which, Range range)
{
    return plan_refill(plan, range);
}

static gboolean touch_versions(Run *run, Touch touch, GError **error)
{
    static const char *const stages[] = {NULL, "closing versions", "rewriting versions", "removing rows"};
    Share share = run->tally.touch[touch];
    return in_batches(run, stages[touch], share, run->job->batch_rows, touch_batch, touch,
                      touch == TOUCH_REWRITE ? -1 : share.count, error);
}

static gboolean insert_versions(Run *run, Opens opens, Share share, GError **error)
{
    return in_batches(run, "inserting versions", share, run->job->batch_rows, insert_batch, opens, -1, error);
}

static gboolean insert_all(Run *run, GError **error)
{
    if (!layout_any_field(run->layout, ROLE_INHERIT))
        return insert_versions(run, OPENS_INHERITING, inserted(&run->tally), error);
    return insert_versions(run, OPENS_FRESH, run->tally.opens[OPENS_FRESH], error)
        && insert_versions(run, OPENS_INHERITING, run->tally.opens[OPENS_INHERITING], error);
}

static gboolean update_and_insert(Run *run, GError **error)
{
    return touch_versions(run, TOUCH_REMOVE, error) && touch_versions(run, TOUCH_CLOSE, error)
        && touch_versions(run, TOUCH_REWRITE, error) && insert_all(run, error);
}

/* One list of columns cannot leave the inherited ones to their defaults for some rows only. */
static gboolean merge(Run *run, GError **error)
{
    const Tally *tally = &run->tally;
    Share merged =
        together(together(tally->touch[TOUCH_CLOSE], tally->touch[TOUCH_REWRITE]), inserted(tally));
    return touch_versions(run, TOUCH_REMOVE, error)
        && in_batches(run, "merging", merged, MAX(run->job->batch_rows / 2, 1), merge_batch, 0, -1, error)
        && (!layout_any_field(run->layout, ROLE_INHERIT)
            || insert_versions(run, OPENS_FRESH, tally->opens[OPENS_FRESH], error));
}

/* A row that another session added after the copy would be lost. */
static gboolean empty_target(Run *run, gint64 expected, GError **error)
{
    gint64 deleted = 0;
    return session_write(run->session, sql_plain(run->writer, "empty_target"), &deleted, error)
        && check_count(run, "emptying", deleted, expected, error);
}

/* New versions go straight to the target, so that its identity and defaults fill them. */
static gboolean rebuild(Run *run, GError **error)
{
    Session *session = run->session;
    Share copied = {0};
    run_stage(run, "assembling", 0, 0);
    gboolean refilled = !touched(&run->tally)
        || (session_do(session, sql_plain(run->writer, "hold_off_writers"), error)
            && work_begin(run, WORK_COPY, error)
            && session_write(session, plan_assemble(&run->plan), &copied.count, error)
            && session_range(session, work_table(run, WORK_COPY), &copied.range, error)
            && empty_target(run, copied.count + run->tally.touch[TOUCH_REMOVE].count, error)
            && in_batches(run, "refilling", copied, run->job->batch_rows, refill_batch, 0, -1, error));
    return refilled && insert_all(run, error);
}

gboolean check_rebuild(Run *run, GError **error)
{
    g_autofree char *referrer = NULL;
    if (run->job->apply != APPLY_REBUILD || !run->target->exists)
        return TRUE;
    if (!catalog_find_referrer(run->session, run->target, &referrer, error) || !referrer)
        return !error || !*error;
    error_set(error, ERROR_WRONG,
              "apply: rebuild empties %s for a moment, but a foreign key of %s points at it",
              run->target->name, referrer);
    return error_hint(error, "use apply: update_insert, which writes the same result");
}

/* The highest key may be one that undo has deleted, so it is kept with the target's state. */
gboolean note_highest_key(Run *run, GError **error)
{
    gint64 highest = 0;
    if (!session_number(run->session, sql_plain(run->writer, "highest_key"), &highest, error))
        return FALSE;
    state_set_number(run->target_state, "last_key",
                     MAX(highest, MAX(state_number(run->target_state, "last_key", 0), 0)));
    return TRUE;
}

static gboolean count_keys_up(Run *run, GError **error)
{
    Range numbers;
    if (run->layout->surrogate != SURROGATE_COUNTED
        || !(inserted(&run->tally).count || run->tally.touch[TOUCH_REMOVE].count))
        return TRUE;
    if (!(note_highest_key(run, error) && work_begin(run, WORK_NUMBERS, error)
          && session_do(run->session, sql_plain(run->writer, "number_new_versions"), error)
          && session_range(run->session, work_table(run, WORK_NUMBERS), &numbers, error)))
        return FALSE;
    gint64 offset = state_number(run->target_state, "last_key", 0) + 1 - numbers.first;
    state_set_number(run->target_state, "last_key", offset + numbers.last);
    return session_do(run->session, plan_count_up(&run->plan, offset), error);
}

static gboolean write_journal(Run *run, GError **error)
{
    const Tally *tally = &run->tally;
    gint64 found = 0;
    run_stage(run, "journalling", 0, 0);
    if (touched(tally) && !session_write(run->session, plan_journal_before(&run->plan), &found, error))
        return FALSE;
    if (found != touched(tally)) {
        error_set(error, ERROR_REFUSED,
                  "%" G_GINT64_FORMAT " versions are to be changed, but %" G_GINT64_FORMAT
                  " rows of %s answer to them",
                  touched(tally), found, run->target->name);
        return error_hint(error,
                          "remove the rows that repeat another's key, start and end, or give the table a "
                          "unique surrogate key");
    }
    g_autoptr(GPtrArray) columns = plan_journalled_columns(&run->plan);
    json_t *roles = json_object();
    for (guint i = 0; i < columns->len; i++) {
        const Column *column = columns->pdata[i];
        const Field *field = layout_field_of(run->layout, column);
        json_object_set_new(roles, column->name,
                            json_string(!field                            ? "other"
                                            : field->role == ROLE_INHERIT ? "inherited"
                                                                          : "written"));
    }
    json_object_set_new(run->undo_state, "columns", roles);
    return !(inserted(tally).count || tally->touch[TOUCH_REWRITE].count)
        || session_do(run->session, plan_journal_after(&run->plan), error);
}

static gboolean write_memory(Run *run, GError **error)
{
    const Tally *tally = &run->tally;
    gboolean adds = tally->remember[REMEMBER_ROW].count || tally->remember[REMEMBER_ANCHOR].count;
    gboolean prunes = run->layout->inputs->len && run->layout->feed == FEED_DATED
        && run->job->late_window >= 0 && tally->all.count && (adds || run->plan.memory);
    if (prunes || tally->remember[REMEMBER_FORGET].count)
        state_set_number(run->target_state, "last_drop", run->plan.step);
    return (!tally->remember[REMEMBER_FORGET].count
            || session_do(run->session, plan_forget(&run->plan), error))
        && (!adds || session_do(run->session, plan_remember(&run->plan), error))
        && (!prunes || session_do(run->session, plan_prune_memory(&run->plan), error));
}

gboolean write_changes(Run *run, GError **error)
{
    static gboolean (*const ways[])(Run *, GError **) = {update_and_insert, merge, rebuild};
    run->result->written = changes_to_write(&run->tally);
    return (!run->result->written
            || (count_keys_up(run, error) && write_journal(run, error)
                && ways[run->layout->inputs->len ? run->job->apply : APPLY_UPDATE_INSERT](run, error)))
        && write_memory(run, error);
}
