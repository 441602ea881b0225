/* Chooses how classify joins, by the sizes. Every choice gives the same change set. */
#include "engine/run.h"

gboolean count_source(Run *run, GError **error)
{
    if (run->plan.copies_converted && !run->plan.snapshot) {
        run->result->read = run->staged_rows;
        return TRUE;
    }
    return session_number(run->session, plan_count_source(&run->plan), &run->result->read, error);
}

/* A large table that is read in place needs no pass of its own, where classify can count its rows. */
static gboolean size_up_source(Run *run, GError **error)
{
    enum { MANY_ROWS = 20000 };
    Plan *plan = &run->plan;
    const Input *input = INPUT_AT(run->layout, 0);
    gboolean in_place = !plan->copies_raw && !plan->copies_converted && !input->source->where;
    gint64 estimate = 0;
    if (in_place && !plan->memory && sql_has(run->writer, "read_count")
        && !session_number(run->session, about_table(run->writer, "estimate_rows", input->table), &estimate,
                           error))
        return FALSE;
    plan->counts_in_passing = estimate >= MANY_ROWS;
    run->result->read = estimate;
    return plan->counts_in_passing || count_source(run, error);
}

/* Keeping a few known rows costs less than looking up the keys of all the others again. Any time is right,
   but a row that is newer than all before it is seldom known. */
static Micros time_to_keep_after(const Run *run, gboolean large_source)
{
    const Plan *plan = &run->plan;
    if (!large_source && !plan->replays && !plan->memory)
        return MICROS_MIN;
    Micros newest = MAX(plan->taken_over, state_number(run->target_state, "newest_row", MICROS_MIN));
    return run->layout->feed == FEED_DATED && newest != MICROS_MIN ? newest : MICROS_MAX;
}

gboolean note_newest_row(Run *run, GError **error)
{
    Writer *writer = run->writer;
    Moment newest;
    if (run->layout->feed != FEED_DATED || !run->tally.all.count)
        return TRUE;
    const char *text = sql_piece(writer, "time_text", sql_piece(writer, "highest", "happened"));
    if (!session_time(run->session, sql_statement(writer, "newest_row", "text", text), &newest, error))
        return FALSE;
    if (newest.set && newest.micros > state_number(run->target_state, "newest_row", MICROS_MIN))
        state_set_number(run->target_state, "newest_row", newest.micros);
    return TRUE;
}

/* A version costs more through an index than in a scan, so this pays only where few are current. */
static gboolean choose_current_index(Run *run, gint64 versions, GError **error)
{
    enum { COST_THROUGH_INDEX = 5 };
    const char *index = plan_index_of_current(&run->plan);
    gint64 current = 0;
    if (!index || run->result->read * COST_THROUGH_INDEX > versions)
        return TRUE;
    if (!session_number(run->session, plan_count_live(&run->plan, FALSE), &current, error))
        return FALSE;
    run->plan.current_index = current * COST_THROUGH_INDEX <= versions ? index : NULL;
    return TRUE;
}

/* A hash join that cannot spill to disk stops paying once the source outgrows it. */
static gboolean choose_scan(Run *run, gint64 versions, GError **error)
{
    gint64 most = G_MAXINT64;
    if (sql_has(run->writer, "most_rows_to_hash")
        && !session_number(run->session, about_table(run->writer, "most_rows_to_hash", run->target), &most,
                           error))
        return FALSE;
    run->plan.scans = run->result->read <= most;
    return !run->plan.scans || choose_current_index(run, versions, error);
}

/* Lookups pay while the source is small beside the target; past that, reading both whole does. */
gboolean choose_joins(Run *run, GError **error)
{
    enum { FEW_ROWS = 2000, COST_OF_A_LOOKUP = 25, REPLAYS_IN_SAMPLE = 20 };
    Plan *plan = &run->plan;
    gint64 rows = 0, replays = 0;
    plan->scans = plan->replays = plan->counts_in_passing = FALSE;
    plan->keeps_after = MICROS_MAX;
    plan->current_index = NULL;
    if (!plan->target_is_empty && !size_up_source(run, error))
        return FALSE;
    if (!plan->target_is_empty && run->result->read >= FEW_ROWS) {
        gboolean may_replay =
            run->layout->feed == FEED_DATED && !run->layout->plain && !INPUT_AT(run->layout, 0)->order->len;
        if (!session_number(run->session, about_table(run->writer, "estimate_rows", run->target), &rows,
                            error)
            || (may_replay && !session_number(run->session, plan_sample_replays(plan), &replays, error)))
            return FALSE;
        gboolean large_source = run->result->read * COST_OF_A_LOOKUP >= rows;
        plan->replays = replays >= REPLAYS_IN_SAMPLE;
        plan->keeps_after = time_to_keep_after(run, large_source);
        if (large_source && !choose_scan(run, rows, error))
            return FALSE;
    }
    plan_update(plan);
    /* Counting holds the filter back until after the last join. With two joins, a pass costs less. */
    gboolean recounts = plan->counts_in_passing && plan->replays;
    plan->counts_in_passing &= !recounts;
    return !recounts || count_source(run, error);
}
