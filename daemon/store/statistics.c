#include "store/statistics.h"

#include "layout/tables.h"
#include "session/catalog.h"

gboolean refresh_statistics(const Dimension *dim, GError **error)
{
    Writer *writer = dim->writer;
    return dim->store->read_only
        || session_do(dim->session,
                      sql_statement(writer, "refresh_statistics", "target_text",
                                    sql_text(writer, writer_value(writer, "target")), "memory_text",
                                    sql_text(writer, writer_value(writer, "memory"))),
                      error);
}

static gboolean analyze_if_grown(const Dimension *dim, const char *name, GError **error)
{
    const Table *table = catalog_listed(dim->store->usual, NULL, name);
    gint64 is_stale = 0;
    return !table
        || (session_number(dim->session, about_table(dim->writer, "statistics_are_stale", table), &is_stale,
                           error)
            && (!session_needs(dim->session, is_stale != 0)
                || session_do(dim->session, about_table(dim->writer, "analyze_table", table), error)));
}

gboolean analyze_grown_tables(const Dimension *dim, GError **error)
{
    const Store *store = dim->store;
    const char *statistics = dialect_piece(dim->session->dialect, "statistics_table");
    if (store->read_only || !statistics || !catalog_listed(store->usual, NULL, statistics))
        return TRUE;
    g_autofree char *memory = own_table_name("memory", store->home),
                    *journal = own_table_name("undo", store->home);
    return analyze_if_grown(dim, store->target->name, error) && analyze_if_grown(dim, memory, error)
        && analyze_if_grown(dim, journal, error);
}
