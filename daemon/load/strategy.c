#include "load/strategy.h"

#include "layout/tables.h"

#include <string.h>

enum {
    FEW_ROWS = 2000,
    MANY_ROWS = 20000,
    COST_OF_A_LOOKUP = 25,
    COST_THROUGH_INDEX = 5,
    MANY_IN_SAMPLE = 20
};

gboolean can_count_in_join(const Layout *layout, const Past *past)
{
    return !layout->copies.raw && !layout->copies.converted && !layout->job->source->where && !past->memory
        && sql_has(layout->writer, "read_count");
}

gboolean can_drop_old_rows(const Layout *layout)
{
    return layout->feed == FEED_DATED && !layout->plain && !layout_is_ordered(layout);
}

gboolean source_is_small(const Sizes *sizes)
{
    return sizes->source_rows < FEW_ROWS;
}

gboolean counting_can_wait(const Sizes *sizes)
{
    return sizes->source_rows >= MANY_ROWS && sizes->shown_by_closed < MANY_IN_SAMPLE;
}

gboolean source_is_large(const Sizes *sizes)
{
    return sizes->source_rows * COST_OF_A_LOOKUP >= sizes->versions;
}

gboolean index_pays_for(gint64 rows, const Sizes *sizes)
{
    return rows * COST_THROUGH_INDEX <= sizes->versions;
}

/* Any time is right, but a row that is newer than all before it is seldom known. */
static Micros time_of_new_rows(const Layout *layout, const Past *past)
{
    Micros newest = MAX(past->state.target.taken_over, past->state.target.newest_row);
    return layout->feed == FEED_DATED && newest != MICROS_MIN ? newest : MICROS_MAX;
}

Strategy choose_strategy(const Layout *layout, const Past *past, const Sizes *sizes)
{
    if (past->target_is_empty || source_is_small(sizes))
        return (Strategy){.keeps_known_after = MICROS_MAX};
    Strategy strategy = {.reads_target_whole =
                             source_is_large(sizes) && sizes->source_rows <= sizes->most_to_hash,
                         .counts_in_join = sizes->source_is_estimated,
                         .drops_old_rows = sizes->shown_by_closed >= MANY_IN_SAMPLE};
    if (strategy.reads_target_whole
        && index_pays_for(MAX(sizes->source_rows, sizes->current_versions), sizes))
        strategy.current_index = index_of_current(layout);
    /* Keeping a few known rows costs less than looking up the keys of all the others again. */
    gboolean few_are_known = !source_is_large(sizes) && !strategy.drops_old_rows && !past->memory;
    strategy.keeps_known_after = few_are_known ? MICROS_MIN : time_of_new_rows(layout, past);
    return strategy;
}

Strategy force_strategy(const Layout *layout, const Past *past, const char *words)
{
    gboolean joins = !past->target_is_empty;
    if (strstr(words, "timeline"))
        return (Strategy){.keeps_known_after = MICROS_MIN, .timeline_only = TRUE};
    return (Strategy){
        .reads_target_whole = joins && strstr(words, "scan"),
        .current_index = joins && strstr(words, "current_index") ? index_of_current(layout) : NULL,
        .counts_in_join = joins && strstr(words, "count_in_join") && can_count_in_join(layout, past),
        .drops_old_rows = joins && strstr(words, "drop_old") && can_drop_old_rows(layout),
        .keeps_known_after = joins && strstr(words, "keep_all") ? MICROS_MIN
            : joins && strstr(words, "keep_new")                ? time_of_new_rows(layout, past)
                                                                : MICROS_MAX};
}
