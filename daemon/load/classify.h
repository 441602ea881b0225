/* The left join that gives each row `s` its scd_row_type, beside its key's current version `d`. */
#pragma once

#include "load/strategy.h"
#include "source/source.h"

typedef struct {
    const Past *past;
    const Staged *staged;
    Strategy strategy;
    gboolean keeps_repeats; /* WORK_REPEATS holds keys whose rows must all be kept */
    gboolean renumbers;     /* see Rules */
} Join;

/* Fills WORK_REPEATS. A row that looks unchanged may yet conflict with another of its key, or win over it. */
gboolean find_repeats(const Dimension *dim, const Staged *staged, gint64 rows, gboolean *any, GError **error);
/* Fills WORK_ROWS with the rows that matter. If the strategy counts the source meanwhile, `read` gets the
 * count. */
gboolean classify_rows(const Dimension *dim, const Join *join, gint64 *read, GError **error);
/* The same for rows without dates, once WORK_ROWS is filled: only a key that has a row there can have a
 * conflict. */
gboolean find_kept_repeats(const Dimension *dim, const Staged *staged, gboolean *any, GError **error);
/* The columns of the row `s` as a work table has them. With a `join`, its version fills what it is silent
 * on, and hands on its own values. */
const char *classified_values(const Layout *layout, const Join *join);
