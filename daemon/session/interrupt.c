#include "session/interrupt.h"

#include "base/duration.h"
#include "base/error.h"
#include "db/cancel.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>

enum { CANCEL_EVERY_MS = 200 };
#define PATIENCE (3 * G_TIME_SPAN_SECOND)

static atomic_int signalled, running, shield, cancelling;
static _Atomic gint64 deadline = G_MAXINT64;
static GTimeSpan allowed;
static int wake = -1;

gboolean interrupt_is_due(void)
{
    return signalled || g_get_monotonic_time() >= deadline;
}

static gpointer cancel(G_GNUC_UNUSED gpointer unused)
{
    if (!shield)
        db_cancel_all();
    cancelling = FALSE;
    return NULL;
}

static int milliseconds_to_wait(void)
{
    if (running && interrupt_is_due())
        return CANCEL_EVERY_MS;
    return running && deadline != G_MAXINT64 ? (int)MIN((deadline - g_get_monotonic_time()) / 1000 + 1, 60000)
                                             : -1;
}

/* A cancel that comes between two statements does nothing, so it is repeated. It may itself hang on a frozen
   server, so it has a thread of its own. */
static gpointer watch(G_GNUC_UNUSED gpointer unused)
{
    for (gint64 due_since = 0;;) {
        eventfd_t count;
        if (poll(&(struct pollfd){.fd = wake, .events = POLLIN}, 1, milliseconds_to_wait()) > 0)
            eventfd_read(wake, &count);
        if (!running || !interrupt_is_due()) {
            due_since = 0;
            continue;
        }
        due_since = due_since ? due_since : g_get_monotonic_time();
        if (g_get_monotonic_time() - due_since > PATIENCE)
            db_sever_all();
        if (!shield && !atomic_exchange(&cancelling, TRUE))
            g_thread_unref(g_thread_new("cancel", cancel, NULL));
    }
    return NULL;
}

static void start_watching(void)
{
    if (wake >= 0)
        return;
    wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    g_thread_unref(g_thread_new("watch", watch, NULL));
}

static void note_signal(G_GNUC_UNUSED int number)
{
    signalled = TRUE;
    eventfd_write(wake, 1); // NOLINT(bugprone-signal-handler): it is one write(2)
}

void interrupt_watch_signals(void)
{
    start_watching();
    struct sigaction action = {.sa_handler = note_signal, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    /* A driver that writes to a socket that was cut must get an error. */
    signal(SIGPIPE, SIG_IGN);
}

gboolean interrupt_signalled(void)
{
    return signalled;
}

void interrupt_begin(GTimeSpan timeout)
{
    allowed = timeout;
    deadline = timeout < 0 ? G_MAXINT64 : g_get_monotonic_time() + timeout;
    shield = FALSE;
    running = TRUE;
    if (timeout >= 0)
        start_watching();
    if (wake >= 0)
        eventfd_write(wake, 1);
}

void interrupt_end(void)
{
    running = FALSE;
    deadline = G_MAXINT64;
    if (wake >= 0)
        eventfd_write(wake, 1);
}

void interrupt_shield(gboolean shielded)
{
    shield = shielded;
}

gboolean interrupt_check(GError **error)
{
    if (shield || !interrupt_is_due())
        return TRUE;
    if (signalled)
        return error_set(error, ERROR_FAILED, "the run was interrupted by a signal, and rolled back");
    g_autofree char *span = duration_format(allowed);
    error_set(error, ERROR_FAILED, "the run took longer than its timeout of %s, and was rolled back", span);
    return error_hint(error, "raise `timeout`, or find the slow statement with `scdd run --verbose`");
}
