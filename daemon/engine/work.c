/* Work tables: temporary ones are made when needed; ordinary ones last, and are cleared under the lock. */
#include "engine/run.h"

const char *work_table(const Run *run, Work work)
{
    return writer_value(run->writer, work_name(work));
}

static gboolean clear(Run *run, Work work, GError **error)
{
    return session_do(run->session, sql_statement(run->writer, "clear", "table", work_table(run, work)),
                      error);
}

gboolean work_begin(Run *run, Work work, GError **error)
{
    if (run->made[work] || !session_can(run->session, "temporary_tables"))
        return clear(run, work, error);
    run->made[work] = TRUE;
    return session_do(run->session, plan_create(&run->plan, work_name(work)), error);
}

gboolean work_analyze(Run *run, Work work, gint64 rows, GError **error)
{
    /* With this few, any plan is quick. */
    enum { FEW_ROWS = 200 };
    Writer *writer = run->writer;
    if (rows < FEW_ROWS || !sql_has(writer, "analyze_work"))
        return TRUE;
    const char *piece = sql_format(writer, "analyzed_%s", work_name(work));
    const char *columns = dialect_piece(run->session->dialect, piece) ? sql_word(writer, piece) : "n";
    return session_do(
        run->session,
        sql_statement(writer, "analyze_work", "table", work_table(run, work), "analyzed", columns), error);
}

gboolean work_prepare(Run *run, GError **error)
{
    for (Work work = 0; !session_can(run->session, "temporary_tables") && work < WORK_TABLES; work++) {
        if (!plan_uses_work(&run->plan, work))
            continue;
        g_autoptr(GPtrArray) statements = g_ptr_array_new_with_free_func((GDestroyNotify)statement_free);
        run->made[work] = !run_has_own_table(run, work_name(work));
        if (!add_setup_of(run, work_name(work), statements, error))
            return FALSE;
        while (statements->len)
            if (!session_do(run->session, g_ptr_array_steal_index(statements, 0), error))
                return FALSE;
    }
    return TRUE;
}

void work_drop_made(Run *run)
{
    for (Work work = 0; work < WORK_TABLES; work++)
        if (run->made[work])
            session_do(run->session, sql_statement(run->writer, "drop_table", "table", work_table(run, work)),
                       NULL);
}

gboolean work_clear_all(Run *run, GError **error)
{
    for (Work work = 0; !session_can(run->session, "temporary_tables") && work < WORK_TABLES; work++)
        if (plan_uses_work(&run->plan, work) && !clear(run, work, error))
            return FALSE;
    return TRUE;
}
