/* What makes a source's row `r` bad, as far as the row alone can tell. */
#pragma once

#include "layout/layout.h"
#include "session/session.h"

/* NULL if no row can be a delete. */
const char *is_delete(Writer *writer, const Input *input);
/* The value must also fit the columns that follow its own. NULL if every value does. */
const char *too_large(const Layout *layout, const Field *field, const Column *source, const char *value);
/* The fault of a value in that column of the source which the target's type refuses. */
Fault fault_of_refused(const Input *input, const Column *column);
/* Whether a row can be bad although a version has its key and start. */
gboolean values_may_be_bad(const Layout *layout);
/* A Fault, in SQL. */
const char *fault_of_row(const Layout *layout, const Input *input);
