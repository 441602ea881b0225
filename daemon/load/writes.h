/* What each way of writing a version puts into each column of the target. `c` is a change, and `d` a version.
 */
#pragma once

#include "layout/layout.h"

/* NULL leaves the column alone. */
typedef struct {
    const char *inserted, *rewritten, *closed;
} Writes;

Writes writes_to(const Layout *layout, const Column *column);
/* The column's value in the version `d` once the change `c`, if there is one, is applied. */
const char *next_value(const Layout *layout, const Column *column);
/* Lets an insert give an identity column its values. */
Statement *with_own_identities(const Layout *layout, Statement *insert);

/* NULL leaves the column to the table. */
typedef const char *(*ValueOf)(const Layout *layout, gconstpointer data, const Column *column);
/* The statement `name`, with the target's {names} and their {values}. */
Statement *insert_into_target(const Layout *layout, const char *name, ValueOf value_of, gconstpointer data,
                              Range range);
