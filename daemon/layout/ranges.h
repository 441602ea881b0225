/* Which numbers a column holds. */
#pragma once

#include "sqlgen/writer.h"

/* The decimal digits before the point that a column of exact numbers holds; 0 if that is unknown. */
gint64 whole_digits(const Column *column);
/* The source's number is too large for a target of the same kind. NULL if none can be. */
const char *out_of_range(Writer *writer, const Column *source, const Column *target, const char *value);
