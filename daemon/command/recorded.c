#include "command/recorded.h"

#include "command/settle.h"
#include "session/interrupt.h"
#include "store/lock.h"
#include "store/runs.h"
#include "store/setup.h"

#include <string.h>

RunResult new_result(const Job *job)
{
    return (RunResult){.job = g_strdup(job->name), .started = g_get_real_time()};
}

/* A run that cannot have the lock is recorded too. */
static gboolean start(Store *store, RunResult *result, GError **error)
{
    if (!set_up_shared(store, error))
        return FALSE;
    if (lock_target(store, error))
        return settle_state(store, error) && record_start(store, result, error);
    interrupt_shield(TRUE);
    record_start(store, result, NULL);
    return FALSE;
}

static void note_failure(const Store *store, RunResult *result, GError *error)
{
    run_result_fail(result, error);
    memset(result->rows, 0, sizeof result->rows);
    result->rejected = 0;
    memset(result->extra, 0, sizeof result->extra);
    if (store)
        record_failure(store, result);
}

void run_recorded(const Job *job, const Observer *observer, RunBody body, gconstpointer task,
                  RunResult *result)
{
    enum { ATTEMPTS = 3 };
    *result = new_result(job);
    interrupt_begin(job->timeout);
    for (int attempt = 1;; attempt++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Store) store = store_open(job, TO_WRITE, observer, &error);
        if (store && start(store, result, &error) && body(store, task, result, &error))
            break;
        if (attempt == ATTEMPTS || !store || !store->session->worth_retrying || !interrupt_check(NULL)) {
            note_failure(store, result, g_steal_pointer(&error));
            break;
        }
        g_free(result->notice);
        result->notice = g_strdup_printf("started over after this: %s", error->message);
        session_rollback(store->session);
        interrupt_shield(FALSE);
    }
    interrupt_end();
    result->seconds = result->seconds ? result->seconds
                                      : (double)(g_get_real_time() - result->started) / G_TIME_SPAN_SECOND;
}
