#include "load/strategy.h"

#include "layout/copies.h"
#include "layout/keys.h"
#include "layout/tables.h"
#include "load/census.h"
#include "load/chains.h"
#include "load/current_flag.h"
#include "load/overwrites.h"
#include "load/sequenced.h"

#include <string.h>

enum {
    FEW_ROWS = 2000,
    MANY_ROWS = 20000,
    COST_OF_A_LOOKUP = 25,
    COST_THROUGH_INDEX = 5,
    KEYS_FOR_A_BLOCK = 16,
    SAMPLED_ROWS = 400,
    MANY_IN_SAMPLE = 20,
    SHUFFLED_IN_SAMPLE = 100
};

gboolean can_count_in_join(const Layout *layout, const Past *past)
{
    return !copies_source(layout) && !layout->job->source->where && !(past->memory && layout->partial)
        && sql_has(layout->writer, "read_count");
}

gboolean can_check_source_keys(const Layout *layout)
{
    return !copies_source(layout) && layout->feed != FEED_SNAPSHOT;
}

gboolean can_drop_old_rows(const Layout *layout)
{
    return layout->feed == FEED_DATED && !layout->plain && !layout_is_ordered(layout);
}

gboolean can_filter_early(const Layout *layout)
{
    return dialect_piece(writer_dialect(layout->writer), "differs_as_written")
        && !(layout->shifts_zone && INPUT_AT(layout, 0)->remote) && !layout->copies.converted
        && !layout->partial && !lacks_key_index(layout) && layout->job->max_future == SPAN_UNLIMITED
        && (layout->feed == FEED_DATED ? !layout->plain && !layout_is_ordered(layout)
                                       : !INPUT_AT(layout, 0)->time)
        && !INPUT_AT(layout, 0)->deleted_when;
}

gboolean source_is_small(const Sizes *sizes)
{
    return sizes->source_rows < FEW_ROWS;
}

gboolean counting_can_wait(const Sizes *sizes)
{
    /* A join that counts has to look up each remembered row that comes again. */
    return sizes->source_rows >= MANY_ROWS && sizes->shown_by_closed < MANY_IN_SAMPLE
        && sizes->remembered * COST_OF_A_LOOKUP <= sizes->source_rows;
}

gboolean source_is_large(const Sizes *sizes)
{
    return sizes->source_rows * COST_OF_A_LOOKUP >= sizes->versions;
}

gboolean index_pays_for(gint64 rows, const Sizes *sizes)
{
    return rows * COST_THROUGH_INDEX <= sizes->versions;
}

Micros time_of_new_rows(const Layout *layout, const Past *past)
{
    Micros newest = MAX(past->state.target.taken_over, past->state.target.newest_row);
    return layout->feed == FEED_DATED && newest != MICROS_MIN ? newest : MICROS_MAX;
}

Strategy choose_strategy(const Layout *layout, const Past *past, const Sizes *sizes)
{
    gboolean shortcuts = takes_shortcuts(layout);
    Strategy plain = {.keeps_known_after = MICROS_MAX,
                      .chains = shortcuts && can_chain(layout),
                      .overwrites = shortcuts && can_overwrite_in_sql(layout),
                      .bulk_from = shortcuts ? FEW_ROWS : G_MAXINT64};
    /* Keeping a few known rows costs less than looking up the keys of all the others again. */
    gboolean few_are_known = sizes->versions >= FEW_ROWS && !source_is_large(sizes) && !past->memory;
    if (past->target_is_empty || source_is_small(sizes)) {
        plain.keeps_known_after = few_are_known ? MICROS_MIN : MICROS_MAX;
        return plain;
    }
    plain.chains_in_join = sizes->source_keys && sizes->source_keys < sizes->source_rows;
    plain.checks_source_keys =
        sizes->has_spare_core && can_check_source_keys(layout) && index_pays_for(sizes->source_rows, sizes);
    /* One scan of the target must cost less than the lookups that it saves. */
    plain.joins_by_flag = sizes->unflagged
        && (plain.checks_source_keys
            || !index_pays_for(sizes->source_rows * sizes->unflagged / SAMPLED_ROWS, sizes));
    plain.filters_early = sizes->filtered >= MANY_IN_SAMPLE && sizes->shown_by_closed < MANY_IN_SAMPLE;
    if (plain.filters_early) {
        plain.sorts_source = sizes->source_rows >= MANY_ROWS && sizes->out_of_order >= SHUFFLED_IN_SAMPLE;
        plain.keeps_known_after = time_of_new_rows(layout, past);
        return plain;
    }
    /* A key's later rows find its version in the cache. */
    gboolean has_few_keys = plain.chains_in_join && sizes->source_keys * COST_OF_A_LOOKUP < sizes->versions;
    Strategy strategy = {.chains = plain.chains,
                         .chains_in_join = plain.chains_in_join,
                         .overwrites = plain.overwrites,
                         .bulk_from = plain.bulk_from,
                         .joins_by_flag = plain.joins_by_flag,
                         .checks_source_keys = plain.checks_source_keys,
                         .reads_target_whole = source_is_large(sizes) && !has_few_keys
                             && sizes->source_rows <= sizes->hashing.rows,
                         .counts_in_join = sizes->source_is_estimated,
                         .drops_old_rows = sizes->shown_by_closed >= MANY_IN_SAMPLE};
    strategy.widens_buffer =
        strategy.reads_target_whole && sizes->source_rows <= sizes->hashing.in_one_buffer;
    strategy.indexes_snapshot =
        shortcuts && source_is_large(sizes) && sizes->source_rows > sizes->hashing.keys;
    if (strategy.reads_target_whole
        && index_pays_for(MAX(sizes->source_rows, sizes->current_versions), sizes))
        strategy.current_index = index_to_scan(layout);
    strategy.takes_census = sizes->key_blocks && sizes->key_blocks * KEYS_FOR_A_BLOCK <= sizes->source_rows;
    strategy.keeps_known_after =
        few_are_known && !strategy.drops_old_rows ? MICROS_MIN : time_of_new_rows(layout, past);
    return strategy;
}

Strategy force_strategy(const Layout *layout, const Past *past, const char *words)
{
    gboolean joins = !past->target_is_empty;
    if (strstr(words, "timeline"))
        return (Strategy){.keeps_known_after = MICROS_MIN,
                          .bulk_from = G_MAXINT64,
                          .resolves_all = TRUE,
                          .timeline_only = TRUE};
    return (Strategy){
        .filters_early = joins && strstr(words, "filter") && can_filter_early(layout),
        .sorts_source = strstr(words, "sort") != NULL,
        .joins_by_flag = joins && strstr(words, "flag") && can_join_by_flag(layout),
        .checks_source_keys = joins && strstr(words, "source_keys") && can_check_source_keys(layout),
        .takes_census = joins && strstr(words, "census") && can_take_census(layout),
        .chains = strstr(words, "chain") && can_chain(layout),
        .chains_in_join = strstr(words, "chain_in_join") && can_chain_in_join(layout),
        .overwrites = joins && strstr(words, "overwrite") && can_overwrite_in_sql(layout),
        .bulk_from = strstr(words, "bulk") ? 1 : G_MAXINT64,
        .reads_target_whole = joins && strstr(words, "scan"),
        .widens_buffer = joins && strstr(words, "widen"),
        .indexes_snapshot = strstr(words, "index_snapshot") != NULL,
        .current_index = joins && strstr(words, "current_index") ? index_to_scan(layout) : NULL,
        .counts_in_join = joins && strstr(words, "count_in_join") && can_count_in_join(layout, past),
        .drops_old_rows = joins && strstr(words, "drop_old") && can_drop_old_rows(layout),
        .keeps_known_after = joins && strstr(words, "keep_all") ? MICROS_MIN
            : joins && strstr(words, "keep_new")                ? time_of_new_rows(layout, past)
                                                                : MICROS_MAX};
}

Strategy fit_strategy(const Layout *layout, Strategy strategy)
{
    /* Past the window, only some partial rows are remembered, and the others are judged by them. */
    if ((layout_is_sequenced(layout) && !can_sequence_in_sql(layout))
        || (layout->partial && layout->job->late_window >= 0))
        return (Strategy){.keeps_known_after = MICROS_MIN,
                          .bulk_from = strategy.bulk_from,
                          .resolves_all = TRUE,
                          .timeline_only = TRUE};
    /* Only a remembered row can tell whether another is stale. */
    if (layout_is_sequenced(layout))
        strategy.keeps_known_after = MICROS_MIN;
    if (layout->until != MICROS_MAX) {
        strategy.current_index = NULL;
        strategy.filters_early = FALSE;
        strategy.joins_by_flag = FALSE;
        strategy.resolves_all = TRUE;
    }
    for (guint i = layout->key_count; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        strategy.resolves_all |= field->silence && (field->column->required || field->role == ROLE_FIXED);
    }
    strategy.takes_census &= !strategy.resolves_all;
    strategy.chains &= !strategy.resolves_all;
    strategy.chains_in_join &= strategy.chains;
    strategy.overwrites &= !strategy.resolves_all;
    return strategy;
}
