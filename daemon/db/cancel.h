/* Lets another thread stop what the connections are doing. */
#pragma once

#include <glib.h>

/* Notes the sockets that the process has before any driver opens its own. */
void db_note_own_sockets(void);
/* Whether db_cancel_all reaches the statement handle. */
void db_watch_statement(gpointer statement, gboolean watched);
/* For another thread: cancels the statement under way. It may block. */
void db_cancel_all(void);
/* For another thread: cuts every connection's sockets, which frees a call that waits for a frozen server. */
void db_sever_all(void);
