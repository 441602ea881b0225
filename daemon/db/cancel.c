#include "db/cancel.h"

#include <sql.h>
#include <sys/socket.h>
#include <sys/stat.h>

/* A run opens a handful of descriptors, and the kernel gives out the lowest. */
enum { DESCRIPTORS_WATCHED = 256 };

static GMutex statements_lock;
static GSList *statements;
static gboolean own_socket[DESCRIPTORS_WATCHED];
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

static gboolean is_socket(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode);
}

void db_note_own_sockets(void)
{
    if (g_atomic_int_get(&sockets_noted))
        return;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++)
        own_socket[descriptor] = is_socket(descriptor);
    g_atomic_int_set(&sockets_noted, TRUE);
}

void db_sever_all(void)
{
    for (int descriptor = 0; g_atomic_int_get(&sockets_noted) && descriptor < DESCRIPTORS_WATCHED;
         descriptor++)
        if (!own_socket[descriptor] && is_socket(descriptor))
            shutdown(descriptor, SHUT_RDWR);
}
