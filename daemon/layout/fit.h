/* What about the tables would fail every run, and what may fail or slow a later one. */
#pragma once

#include "layout/layout.h"

gboolean check_fit(const Layout *layout, GError **error);
/* What may fail a later run, or slow it: sentences. */
GPtrArray *layout_warnings(const Layout *layout);
