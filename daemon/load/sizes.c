#include "load/sizes.h"

#include "layout/columns.h"
#include "layout/tables.h"
#include "load/missing.h"
#include "session/catalog.h"

static gboolean measure_target(const Dimension *dim, const Staged *staged, Sizes *sizes, GError **error)
{
    Session *session = dim->session;
    const Layout *layout = dim->layout;
    sizes->most_to_hash = G_MAXINT64;
    return session_number(session, about_table(dim->writer, "estimate_rows", layout->target),
                          &sizes->versions, error)
        && (!can_drop_old_rows(layout)
            || session_number(session,
                              sql_statement(dim->writer, "sample_replays", "source", staged->rows, "most",
                                            "400", "shown", shown_by_closed(layout)),
                              &sizes->shown_by_closed, error))
        && (!can_filter_early(layout)
            || session_number(session,
                              sql_statement(dim->writer, "sample_order", "source", staged->rows, "most",
                                            "400", "column",
                                            work_column(dim->writer, NULL, FIELD_AT(layout, 0)->column)),
                              &sizes->out_of_order, error))
        && (!source_is_large(sizes) || !sql_has(dim->writer, "most_rows_to_hash")
            || session_number(session, about_table(dim->writer, "most_rows_to_hash", layout->target),
                              &sizes->most_to_hash, error))
        && (!source_is_large(sizes) || !index_of_current(layout) || !index_pays_for(sizes->source_rows, sizes)
            || count_live(dim, FALSE, &sizes->current_versions, error));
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
        || ((!can_count_in_join(dim->layout, past)
             || session_number(dim->session,
                               about_table(dim->writer, "estimate_rows", INPUT_AT(dim->layout, 0)->table),
                               &sizes->source_rows, error))
            && count_unless_it_can_wait(dim, staged, sizes, error)
            && (!session_needs(dim->session, !source_is_small(sizes))
                || measure_target(dim, staged, sizes, error))
            && (!sizes->source_is_estimated || count_unless_it_can_wait(dim, staged, sizes, error)));
}
