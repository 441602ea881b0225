/* Lets another thread stop what the connections are doing. */
#include "db/private.h"

#include <sys/socket.h>
#include <sys/stat.h>

/* A run opens a handful of descriptors, and the kernel gives out the lowest. */
enum { DESCRIPTORS_WATCHED = 256 };

static GMutex statements_lock;
static GSList *statements;
static gboolean own_socket[DESCRIPTORS_WATCHED];
static gint sockets_noted;

SQLHSTMT db_take_statement(Db *db, GError **error)
{
    SQLHSTMT statement = NULL;
    if (!SQL_SUCCEEDED(SQLAllocHandle(SQL_HANDLE_STMT, db->link, &statement))) {
        db_fail(db, SQL_HANDLE_DBC, db->link, error);
        return NULL;
    }
    g_mutex_lock(&statements_lock);
    statements = g_slist_prepend(statements, statement);
    g_mutex_unlock(&statements_lock);
    return statement;
}

void db_release_statement(SQLHSTMT statement)
{
    g_mutex_lock(&statements_lock);
    statements = g_slist_remove(statements, statement);
    g_mutex_unlock(&statements_lock);
    SQLFreeHandle(SQL_HANDLE_STMT, statement);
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
