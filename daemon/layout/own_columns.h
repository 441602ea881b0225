/* A dimension's own columns: found in an existing table, or designed for a new one. */
#pragma once

#include "layout/layout.h"

gboolean bind_own_columns(Layout *layout, GError **error);
