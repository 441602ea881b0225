/* `scdd sql`: plays a run against a session that records its statements and holds them back. */
#pragma once

#include "session/session.h"

typedef enum { SCRIPT_RUN, SCRIPT_SETUP, SCRIPT_LOOKUP, SCRIPT_EXPLAIN } Script;
/* `plan` is the engine's, in lines; NULL unless it was asked for. */
typedef void (*StatementListener)(const Statement *statement, const char *plan, gpointer data);

/* `account`, unless NULL, adds its GRANTs to the set-up. */
gboolean script_job(const Job *job, Script script, const char *account, StatementListener listener,
                    gpointer data, GError **error);
