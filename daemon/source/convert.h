/* From a source's rows to rows in the target's terms: its types, a time, and a fault if the row is bad. */
#pragma once

#include "layout/layout.h"
#include "session/session.h"

gboolean values_may_be_bad(const Layout *layout, const Input *input);
/* The source in place, or its copy in WORK_RAW. */
const char *unconverted_rows(const Layout *layout, const Input *input);
/* Without `any_rows`, a query that only shows whether the engine takes it. */
const char *converted_rows(const Layout *layout, const Input *input, gboolean any_rows);
/* Fills WORK_STAGED; or WORK_ROWS, from one of `sources`. */
Statement *copy_converted(const Layout *layout, const Input *input, gboolean any_rows);
