/* Finds the columns of a source: of its table or query, and of what it computes. */
#pragma once

#include "layout/input.h"
#include "session/session.h"

/* Without `exactly`, nothing is created to learn a query's types, and they may not be fit for DDL. */
Input *describe_source(Session *session, const GPtrArray *usual, const Source *source,
                       const char *work_schema, gboolean exactly, GError **error);
