/* Engines differ most in how they write to one table by the rows of another, so that is said once. */
#pragma once

#include "sqlgen/list.h"

/* Updates or deletes the rows `d` of a table that match a row `c` of a query, and takes its name. */
typedef struct {
    Writer *writer;
    Statement *rows;
    const char *table;
    const char *match;
    SqlList assignments;
} Joined;

Joined joined_to(Writer *writer, Statement *rows, const char *table, const char *match);
void joined_set(const Joined *joined, const char *column, const char *value);
/* Likewise for a value that needs nothing of `c`. */
void joined_set_own(const Joined *joined, const char *column, const char *value);
Statement *joined_update(const Joined *joined);
Statement *joined_delete(const Joined *joined);
