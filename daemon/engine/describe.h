#pragma once

#include "plan/plan.h"
#include "session/catalog.h"
#include "session/connect.h"

Input *catalog_describe_source(Session *session, const GPtrArray *usual, const Source *source,
                               const char *work_schema, gboolean exactly, GError **error);
