/* Where a source's row `r` says nothing of a column. */
#pragma once

#include "layout/layout.h"

/* The condition of unchanged_when for a field that the input has; NULL if there is none. */
const char *holds_placeholder(const Layout *layout, const Input *input, const Field *field);
