#include "db/cancel.h"

#include "db/sockets.h"

#include <sql.h>

static GMutex statements_lock;
static GSList *statements;
static gint sockets_noted;

void db_watch_statement(gpointer statement, gboolean watched)
{
    g_mutex_lock(&statements_lock);
    statements = watched ? g_slist_prepend(statements, statement) : g_slist_remove(statements, statement);
    g_mutex_unlock(&statements_lock);
}

void db_cancel_all(void)
{
    g_mutex_lock(&statements_lock);
    /* Only the newest can be executing: the others are results that it was built from. */
    if (statements)
        SQLCancel(statements->data);
    g_mutex_unlock(&statements_lock);
}

static Sockets own_sockets;

void db_note_own_sockets(void)
{
    if (g_atomic_int_get(&sockets_noted))
        return;
    own_sockets = sockets_since(NULL);
    g_atomic_int_set(&sockets_noted, TRUE);
}

void db_sever_all(void)
{
    Sockets drivers = g_atomic_int_get(&sockets_noted) ? sockets_since(&own_sockets) : (Sockets){0};
    sockets_sever(&drivers);
}
