/* Stops a run on a signal or at its timeout: it cancels the statement, and then cuts the sockets. */
#pragma once

#include "session/session.h"

/* From now until interrupt_end. A negative timeout is none. */
void interrupt_begin(GTimeSpan timeout);
void interrupt_end(void);

/* Statements are no longer cancelled, so that a commit or a rollback can finish. A server that does not
   answer is still given up on. */
void interrupt_shield(gboolean shielded);

/* Whether the signal or the timeout has come, shield or no shield. */
gboolean interrupt_is_due(void);

/* FALSE, with the reason, if the run is to stop. */
gboolean interrupt_check(GError **error);

/* From now on SIGINT and SIGTERM cancel the statement under way, and so fail and roll back its run. */
void interrupt_watch_signals(void);
gboolean interrupt_signalled(void);
