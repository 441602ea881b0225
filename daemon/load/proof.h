/* Reads the target back, where an engine's count of the rows written cannot be trusted. */
#pragma once

#include "load/change_set.h"

/* What the target must show for some rows `c` of a table. */
typedef struct {
    const char *table;
    const char *which; /* the condition for those rows, without an owner */
    const char *match; /* with a version `d` */
    gboolean absent;   /* there must be no such version; else there must be one */
} Expectation;

gboolean check_written(const Dimension *dim, const Expectation *expected, GError **error);
/* Fails unless the target shows every change. */
gboolean prove_changes(const ChangeSet *changes, GError **error);
