#include "store/aside.h"

#include "session/connect.h"

struct Aside {
    Session *own, *second;
    Statement *query;
    GThread *thread;
    gint64 number;
};

gboolean can_read_aside(const Store *store)
{
    const Session *session = store->session;
    return session_can(session, "has_one_writer") && !store->read_only && !session_rehearses(session)
        && !dialect_has_users_statements(session->dialect);
}

/* It touches only the connection, since nothing else of a session is safe for threads. */
static gpointer read_number(gpointer data)
{
    Aside *aside = data;
    g_autoptr(GError) cause = NULL;
    g_autoptr(Cursor) cursor = db_query(aside->second->db, aside->query->parts[0], 0, &cause);
    if (cursor && cursor_next(cursor, &cause))
        aside->number = cursor_number(cursor, 0);
    return cause ? NULL : aside;
}

Aside *aside_ask(const Store *store, Statement *query, gboolean apart)
{
    Aside *aside = g_new(Aside, 1);
    *aside = (Aside){store->session, .query = query};
    if (apart && can_read_aside(store) && !query->fault)
        aside->second = session_open(store->job, store->job->connection, FOR_WORK, NULL, NULL);
    if (aside->second)
        aside->thread = g_thread_new("aside", read_number, aside);
    return aside;
}

gboolean aside_answer(Aside *aside, gint64 *number, GError **error)
{
    gint64 started = g_get_monotonic_time();
    if (!aside->thread || !g_thread_join(g_steal_pointer(&aside->thread)))
        return session_number(aside->own, g_steal_pointer(&aside->query), number, error);
    *number = aside->number;
    if (aside->own->observer.statement)
        aside->own->observer.statement(sql_format(aside->own->writer, "%s, aside", aside->query->name),
                                       (double)(g_get_monotonic_time() - started) / G_TIME_SPAN_SECOND, 1);
    return TRUE;
}

void aside_free(Aside *aside)
{
    if (aside->thread)
        g_thread_join(aside->thread);
    g_clear_pointer(&aside->second, session_close);
    g_clear_pointer(&aside->query, statement_free);
    g_free(aside);
}
