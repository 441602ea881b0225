#include "load/sizes.h"

#include "layout/keys.h"
#include "layout/tables.h"
#include "load/census.h"
#include "load/chains.h"
#include "load/current_flag.h"
#include "load/missing.h"
#include "session/catalog.h"
#include "source/convert.h"
#include "sqlgen/list.h"

static gboolean take_sample(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Sizes *sizes = data;
    sizes->filtered = cursor_number(row, 0);
    sizes->out_of_order = cursor_number(row, 1);
    return FALSE;
}

static gboolean sample_source(const Dimension *dim, Sizes *sizes, GError **error)
{
    const Layout *layout = dim->layout;
    const Input *input = INPUT_AT(layout, 0);
    return session_read(
        dim->session,
        sql_statement(dim->writer, "sample_source", "source", unconverted_rows(layout, input), "most", "400",
                      "first", number_text(sizes->source_rows / 2).text, "relation",
                      differs_as_written(layout, "scdd_sample"), "column",
                      raw_column(dim->writer, "r", input, layout_source_of(input, FIELD_AT(layout, 0)))),
        take_sample, sizes, error);
}

/* Only in a source that is small beside the target, where it costs little. */
static gboolean count_source_keys(const Dimension *dim, const Staged *staged, Sizes *sizes, GError **error)
{
    return !takes_shortcuts(dim->layout) || !can_chain_in_join(dim->layout) || sizes->source_is_estimated
        || !index_pays_for(sizes->source_rows, sizes)
        || session_number(dim->session,
                          sql_statement(dim->writer, "count_distinct", "source", staged->lazy_rows, "grouped",
                                        key_columns(dim->layout, "s")),
                          &sizes->source_keys, error);
}

/* A row that is newer than all before it is no replay. If the whole sample is, the target stays unread. */
static gboolean sample_replays(const Dimension *dim, const Past *past, const Staged *staged, Sizes *sizes,
                               GError **error)
{
    const Layout *layout = layout_with(layout_with(dim->layout, "source", staged->rows), "most", "400");
    Writer *writer = layout->writer;
    SqlList shown = sql_list(writer);
    sql_add(shown, row_is_not_after(layout, time_of_new_rows(layout, past)));
    sql_add(shown, shown_by_closed(layout));
    return session_number(dim->session,
                          sql_statement(writer, "sample_replays", "searched",
                                        target_for_keys_of(layout, sql_word(writer, "first_of_source")),
                                        "shown", sql_all(shown)),
                          &sizes->shown_by_closed, error);
}

static gboolean measure_target(const Dimension *dim, const Past *past, const Staged *staged, Sizes *sizes,
                               GError **error)
{
    Session *session = dim->session;
    const Layout *layout = dim->layout;
    sizes->has_spare_core = can_read_aside(dim->store) && g_get_num_processors() > 1;
    return count_source_keys(dim, staged, sizes, error)
        && (!can_drop_old_rows(layout) || sample_replays(dim, past, staged, sizes, error))
        && (!takes_shortcuts(layout) || !can_filter_early(layout) || sample_source(dim, sizes, error))
        && (!takes_shortcuts(layout) || !can_join_by_flag(layout)
            || sample_unflagged(dim, staged->lazy_rows, &sizes->unflagged, error))
        && (!source_is_large(sizes) || read_hash_limits(dim, &sizes->hashing, error))
        && (!source_is_large(sizes) || !can_take_census(layout)
            || session_number(session, sql_plain(dim->writer, "key_span"), &sizes->key_blocks, error))
        && (!source_is_large(sizes) || !index_to_scan(layout) || !index_pays_for(sizes->source_rows, sizes)
            || count_live(dim, FALSE, &sizes->current_versions, error));
}

/* Even for small snapshots, since one run may load hundreds. */
static gboolean estimate_target(const Dimension *dim, Sizes *sizes, GError **error)
{
    return !session_needs(dim->session, !source_is_small(sizes) || INPUT_AT(dim->layout, 0)->snapshot_at)
        || session_number(dim->session, about_table(dim->writer, "estimate_rows", dim->layout->target),
                          &sizes->versions, error);
}

static gboolean estimate_source(const Dimension *dim, const Past *past, Sizes *sizes, GError **error)
{
    Writer *writer = dim->writer;
    return session_number(dim->session, about_table(writer, "estimate_rows", INPUT_AT(dim->layout, 0)->table),
                          &sizes->source_rows, error)
        && (!past->memory
            || session_number(dim->session, about_table(writer, "estimate_rows", past->memory),
                              &sizes->remembered, error));
}

static gboolean count_unless_it_can_wait(const Dimension *dim, const Staged *staged, Sizes *sizes,
                                         GError **error)
{
    sizes->source_is_estimated = counting_can_wait(sizes);
    return sizes->source_is_estimated || count_staged(dim, staged, &sizes->source_rows, error);
}

gboolean measure_sizes(const Dimension *dim, const Past *past, const Staged *staged, Sizes *sizes,
                       GError **error)
{
    *sizes = (Sizes){0};
    return past->target_is_empty
        || ((!can_count_in_join(dim->layout, past) || estimate_source(dim, past, sizes, error))
            && count_unless_it_can_wait(dim, staged, sizes, error) && estimate_target(dim, sizes, error)
            && (!session_needs(dim->session, !source_is_small(sizes))
                || measure_target(dim, past, staged, sizes, error))
            && (!sizes->source_is_estimated || count_unless_it_can_wait(dim, staged, sizes, error)));
}
