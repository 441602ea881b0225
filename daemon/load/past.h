/* What earlier runs have left, as this run finds it. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

typedef struct {
    State state;           /* reset if the target was emptied, and with this run's step and columns */
    TargetState undoes_to; /* the same without those two */
    gboolean target_is_empty;
    const Table *memory; /* the table of remembered rows; NULL while it is empty */
} Past;

/* A target that `is_new` was dropped since any earlier run. */
gboolean recall_past(const Dimension *dim, gboolean is_new, Past *past, GError **error);
/* A column of the remembered row `m`; a NULL while the table lacks it. */
const char *memory_column(const Layout *layout, const Past *past, const Column *column, gboolean of_order);
