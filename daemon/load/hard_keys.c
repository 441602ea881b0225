#include "load/hard_keys.h"

#include "layout/keys.h"
#include "layout/times.h"
#include "sqlgen/list.h"
#include "store/work.h"

/* The rows whose join to the current version may have hidden another, or found none. */
static const char *in_doubt(const Layout *layout, Micros keeps_known_after)
{
    Writer *writer = layout->writer;
    if (keeps_known_after == MICROS_MAX)
        return sql_word(writer, "always");
    SqlList reasons = sql_list(writer);
    sql_add(reasons, sql_word(writer, "without_version"));
    if (keeps_known_after != MICROS_MIN)
        sql_add(reasons,
                sql_piece(writer, "at_least", time_literal(layout, keeps_known_after), "w.happened"));
    return sql_any(reasons);
}

static Statement *search_statement(const Layout *layout, const Strategy *strategy, gboolean rows_repeat,
                                   const char *name)
{
    Writer *writer = layout->writer;
    /* One row a key, so that a key with many rows does not meet its many versions. */
    const char *keyed = rows_repeat
        ? sql_format(writer, "(%s)", sql_inline(writer, sql_plain(writer, "lone_rows")))
        : writer_value(writer, "rows");

    return sql_statement(writer, name, "keyed", keyed, "in_doubt",
                         in_doubt(layout, rows_repeat ? MICROS_MAX : strategy->keeps_known_after), "d_is_w",
                         target_key_equals(layout, "d", "w"), "m_is_w", keys_equal(layout, "m", "w"));
}

gboolean find_hard_keys(const ChangeSet *classified, const Past *past, const Strategy *strategy,
                        gint64 *found, GError **error)
{
    const Dimension *dim = classified->dim;
    const Tally *tally = &classified->tally;
    gint64 distinct = 0, rows = 0;
    *found = 0;
    if (!tally->all.count)
        return TRUE;
    if (!session_number(dim->session,
                        sql_statement(dim->writer, "count_distinct", "source", work_table(dim, WORK_ROWS),
                                      "grouped", writer_value(dim->writer, "key")),
                        &distinct, error))
        return FALSE;
    gboolean rows_repeat = distinct < tally->all.count, joined = dim->job->source && !strategy->timeline_only;
    const struct {
        const char *name;
        gboolean needed;
    } searches[] = {
        {"find_all_keys", strategy->timeline_only},
        {"find_crowded_keys", rows_repeat || tally->types[ROW_UNDECIDED]},
        {"find_unusual_keys", joined && !past->target_is_empty},
        {"find_remembered_keys", joined && past->memory},
    };
    for (size_t i = 0, sent = 0; i < G_N_ELEMENTS(searches); i++, *found += rows, rows = 0)
        if (searches[i].needed
            && !((sent++ || work_begin(dim, WORK_HARD, error))
                 && session_write(dim->session,
                                  search_statement(dim->layout, strategy, rows_repeat, searches[i].name),
                                  &rows, error)))
            return FALSE;
    return !session_needs(dim->session, *found > 0)
        || (work_begin(dim, WORK_KEYS, error)
            && session_write(dim->session, sql_plain(dim->writer, "number_keys"), found, error)
            && work_analyze(dim, WORK_KEYS, *found, error));
}
