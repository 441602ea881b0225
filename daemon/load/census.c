#include "load/census.h"

#include "layout/keys.h"
#include "load/missing.h"

gboolean can_take_census(const Layout *layout)
{
    const Dialect *dialect = writer_dialect(layout->writer);
    /* Rows that the job orders are sure to repeat. */
    return dialect_piece(dialect, "absent_keys") && !dialect_forbids_shortcuts(dialect)
        && layout->feed == FEED_SNAPSHOT && layout->job->source->on_missing != ON_MISSING_KEEP
        && !layout->order_count && layout->key_count == 1
        && FIELD_AT(layout, 0)->column->kind == KIND_INTEGER;
}

gboolean take_census(const Dimension *dim, const Staged *staged, gboolean *all_single, GError **error)
{
    gint64 has_doubles = 0;
    gboolean taken = session_do(dim->session,
                                sql_statement(dim->writer, "take_census", "source", staged->lazy_rows), error)
        && session_number(dim->session, sql_plain(dim->writer, "census_has_doubles"), &has_doubles, error);
    *all_single = !session_needs(dim->session, has_doubles > 0);
    return taken;
}

gboolean find_missing_by_census(const Dimension *dim, const Staged *staged, GError **error)
{
    Staged absent = *staged;
    absent.lazy_rows = sql_word(dim->writer, "absent_keys");
    return find_missing(dimension_with(dim, "not_in_snapshot",
                                       sql_piece(dim->writer, "is_not_null", key_columns(dim->layout, "s"))),
                        &absent, FALSE, error);
}
