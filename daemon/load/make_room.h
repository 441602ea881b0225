/* Clears the way for a rewrite, so that no row breaks a constraint while its neighbour is still to be
 * written. */
#pragma once

#include "load/change_set.h"

/* The versions to be rewritten, as rows `c` of a table. */
typedef struct {
    const char *table;
    const char *which;                          /* the condition for those rows, without an owner */
    const char *match;                          /* with the target's version `d` */
    const char *from, *to;                      /* the columns for the start and end that the version has */
    const char *new_from, *new_to, *new_number; /* and for what it will have */
    const char *will_be_current; /* the condition that its flag will say so; NULL leaves the flag alone */
} Rewrite;

/* Cuts each version down to the time that it holds both now and afterwards, so that the rewrite only grows
 * it. */
gboolean shrink_versions(const Dimension *dim, const Rewrite *rewrite, RowSet rows, GError **error);
/* Moves the version numbers that will change out of the way, past all that their keys have or will have. */
gboolean park_numbers(const Dimension *dim, const Rewrite *rewrite, RowSet rows, GError **error);
