/* `scdd sql`: plays a run against a session that records its statements and holds them back. */
#pragma once

#include "layout/layout.h"
#include "session/session.h"

typedef enum { SCRIPT_RUN, SCRIPT_SETUP, SCRIPT_LOOKUP, SCRIPT_EXPLAIN } Script;
/* `plan` is the engine's, in lines; NULL unless it was asked for. */
typedef void (*StatementListener)(const Statement *statement, const char *plan, gpointer data);

/* The join that gives a fact its version. */
Statement *lookup_statement(const Layout *layout);
gboolean script_job(const Job *job, Script script, StatementListener listener, gpointer data, GError **error);
