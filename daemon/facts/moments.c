#include "facts/moments.h"

#include "layout/columns.h"
#include "layout/facts.h"
#include "layout/keys.h"
#include "session/catalog.h"
#include "sqlgen/list.h"
#include "store/work.h"

#include <string.h>

/* In tries of a fact against a span. Sorting costs about 50 on PostgreSQL, and fewer on MariaDB and SQLite.
 */
enum { COST_OF_SORTING_A_FACT = 30, COST_OF_SCANNING_A_FACT = 2 };

static gboolean is_forced(void)
{
    const char *words = g_getenv("SCDD_STRATEGY");
    return words && strstr(words, "moments");
}

gboolean find_long_histories(const Dimension *dim, gint64 spans, gboolean *any, GError **error)
{
    gint64 most = 0;
    *any = FALSE;
    if (!uses_work(dim->layout, WORK_MOMENTS))
        return TRUE;
    if (session_needs(dim->session, spans > COST_OF_SORTING_A_FACT)
        && !session_number(dim->session, sql_plain(dim->writer, "most_spans"), &most, error))
        return FALSE;
    *any = most > COST_OF_SORTING_A_FACT || is_forced();
    return TRUE;
}

static gboolean take_saving(const Cursor *row, gpointer saved, G_GNUC_UNUSED GError **error)
{
    *(gint64 *)saved = cursor_number(row, 1) - COST_OF_SORTING_A_FACT * cursor_number(row, 0);
    return FALSE;
}

gboolean place_facts(const Dimension *dim, const FactTable *fact, Candidates candidates, gboolean *placed,
                     GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    const char *key = key_columns(layout, "k");
    gint64 saved = 0, all_facts = 0, count = 0;
    if (!(session_read(dim->session,
                       sql_statement(writer, "count_fact_pairs", "k_key", key, "facts", candidates.joined,
                                     "same_key", keys_equal(layout, "k", "w")),
                       take_saving, &saved, error)
          && session_number(dim->session, about_table(writer, "estimate_rows", fact->table), &all_facts,
                            error)))
        return FALSE;
    *placed = saved > COST_OF_SCANNING_A_FACT * all_facts || is_forced();
    return !*placed
        || (work_begin(dim, WORK_MOMENTS, error)
            && session_write(dim->session,
                             sql_statement(writer, "place_moments", "facts", candidates.joined, "time",
                                           fact_time(layout, fact), "old_key",
                                           candidates.old_key ? candidates.old_key
                                                              : null_like(writer, layout->surrogate_key),
                                           "k_key", key),
                             &count, error)
            && work_analyze(dim, WORK_MOMENTS, count, error));
}

const char *spans_by_moment(const Layout *layout, gboolean strict)
{
    Writer *writer = layout->writer;
    const char *takes = sql_piece(writer, strict ? "holds_in_span" : "falls_in_span", "w", "m.moment");
    return sql_inline(
        writer, sql_statement(writer, "spans_by_moment", "takes", takes, "m_key", key_columns(layout, "m")));
}

const char *is_at_moment(const Layout *layout, const FactTable *fact, const char *owner, gboolean by_pointer)
{
    Writer *writer = layout->writer;
    const char *old_key = sql_member(writer, owner, "old_key");
    SqlList terms = sql_list(writer);
    sql_add(terms, sql_piece(writer, "finds", sql_member(writer, owner, "moment"), fact_time(layout, fact)));
    sql_add(terms,
            by_pointer ? sql_piece(writer, "finds", old_key, fact_pointer(layout, fact))
                       : sql_piece(writer, "is_null", old_key));
    for (guint i = 0; !by_pointer && i < layout->key_count; i++)
        sql_add(terms,
                sql_piece(writer, "finds", work_column(writer, owner, FIELD_AT(layout, i)->column),
                          fact_key(layout, fact, "d", i)));
    return sql_all(terms);
}
