#include "store/work.h"

#include "store/setup.h"

const char *work_table(const Dimension *dim, Work work)
{
    return writer_value(dim->writer, work_name(work));
}

static gboolean clear(const Dimension *dim, Work work, GError **error)
{
    return session_do(dim->session, sql_statement(dim->writer, "clear", "table", work_table(dim, work)),
                      error);
}

gboolean work_begin(const Dimension *dim, Work work, GError **error)
{
    if (dim->made[work] || !session_can(dim->session, "temporary_tables"))
        return clear(dim, work, error);
    dim->made[work] = TRUE;
    return session_do(dim->session, create_own_table(dim->layout, work_name(work)), error);
}

gboolean work_analyze(const Dimension *dim, Work work, gint64 rows, GError **error)
{
    /* With this few, any plan is quick. */
    enum { FEW_ROWS = 200 };
    Writer *writer = dim->writer;
    if (!session_needs(dim->session, rows >= FEW_ROWS) || !sql_has(writer, "analyze_work"))
        return TRUE;
    const char *piece = sql_format(writer, "analyzed_%s", work_name(work));
    const char *columns = dialect_piece(dim->session->dialect, piece) ? sql_word(writer, piece) : "n";
    return session_do(
        dim->session,
        sql_statement(writer, "analyze_work", "table", work_table(dim, work), "analyzed", columns), error);
}

gboolean work_prepare(const Dimension *dim, GError **error)
{
    for (Work work = 0; !session_can(dim->session, "temporary_tables") && work < WORK_TABLES; work++) {
        if (!uses_work(dim->layout, work))
            continue;
        g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
        if (dim->store->read_only && !store_has_own_table(dim->store, work_name(work)))
            g_ptr_array_add(dim->store->at_close,
                            sql_statement(dim->writer, "drop_table", "table", work_table(dim, work)));
        if (!add_setup_of(dim->store, dim->layout, work_name(work), statements, error))
            return FALSE;
        while (statements->len)
            if (!session_do(dim->session, g_ptr_array_steal_index(statements, 0), error))
                return FALSE;
    }
    return TRUE;
}

gboolean work_clear_all(const Dimension *dim, GError **error)
{
    for (Work work = 0; !session_can(dim->session, "temporary_tables") && work < WORK_TABLES; work++)
        if (uses_work(dim->layout, work) && !clear(dim, work, error))
            return FALSE;
    return TRUE;
}

gboolean work_free(const Dimension *dim, GError **error)
{
    if (!sql_has(dim->writer, "free_work") || dialect_forbids_shortcuts(dim->session->dialect))
        return TRUE;
    for (Work work = 0; work < WORK_TABLES; work++)
        if (dim->made[work] && work != WORK_RAW && work != WORK_STAGED
            && !session_do(dim->session,
                           sql_statement(dim->writer, "free_work", "table", work_table(dim, work)), error))
            return FALSE;
    return TRUE;
}

gboolean work_create_early(const Dimension *dim, GError **error)
{
    gint64 needed = 0;
    gboolean created =
        session_number(dim->session, sql_plain(dim->writer, "needs_work_tables_early"), &needed, error);
    for (Work work = 0; created && needed && work < WORK_TABLES; work++)
        created = dim->made[work] || !uses_work(dim->layout, work) || work_begin(dim, work, error);
    return created;
}
