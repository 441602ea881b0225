#include "store/commit.h"

#include "base/error.h"
#include "session/interrupt.h"
#include "store/lock.h"
#include "store/runs.h"

static void take_status(const RunResult *result, gpointer wanted)
{
    if (result->number == ((RunResult *)wanted)->number)
        ((RunResult *)wanted)->status = result->status;
}

static gboolean has_status(const Store *store, const char *job, gint64 number, RunStatus status)
{
    RunResult found = {.number = number, .status = RUN_FAILED};
    return record_read(store, job, number + 1, 1, take_status, &found, NULL) && found.status == status;
}

gboolean commit_recorded(const Store *store, const char *job, gint64 number, RunStatus status, GError **error)
{
    g_autoptr(GError) cause = NULL;
    if (session_commit(store->session, &cause))
        return TRUE;
    session_rollback(store->session);
    gboolean is_alive =
        session_number(store->session, sql_plain(store->writer, "last_run_number"), &(gint64){0}, NULL);
    g_autoptr(Store) other = is_alive ? NULL : store_open(store->job, TO_READ, NULL, NULL);
    /* The lost session may still be committing, until it lets go of the lock. */
    gboolean committed = is_alive ? has_status(store, job, number, status)
                                  : other
            && (has_status(other, job, number, status)
                || (lock_target(other, NULL) && has_status(other, job, number, status)));
    interrupt_shield(FALSE);
    if (committed)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&cause));
    return !is_alive && !other
        && error_hint(error, "the connection was lost; `scdd log` tells whether the commit went through");
}
