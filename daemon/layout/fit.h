/* What about the tables would fail every run, and what may fail or slow a later one. */
#pragma once

#include "layout/layout.h"

gboolean check_fit(const Layout *layout, GError **error);
/* What may fail a later run, or slow it: sentences. */
GPtrArray *layout_warnings(const Layout *layout);
/* The widest source of the field that is of the kind of `holder` and does not fit it; or NULL. */
const Column *wider_source(const Layout *layout, const Field *field, const Column *holder);
