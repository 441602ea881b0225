/* Conditions under which a source row `s` is known already, from its current version `d` or from elsewhere.
 */
#pragma once

#include "load/past.h"

/* The row has the values of the version `owner`, or of the remembered row if that is NULL. */
const char *values_agree(const Layout *layout, const Past *past, const char *owner, gboolean tracked,
                         gboolean overwritten);
/* The row has no first value for a column that was added to the target. NULL if none was. */
const char *fills_nothing(const Layout *layout, const Past *past);
/* The row's time, cut to the tick. */
const char *row_tick(const Layout *layout);
/* The row is no delete. NULL if none can be. */
const char *is_row(const Layout *layout);
const char *has_version(const Layout *layout);
/* The current version shows the row, so that there is nothing to write or to remember. */
const char *shown_by_current(const Layout *layout, const Past *past);
/* The closed version `v` shows the row exactly. */
const char *shown_by_closed(const Layout *layout);
/* The staged row's time is at or before this one. NULL for MICROS_MAX. */
const char *row_is_not_after(const Layout *layout, Micros time);
/* Joins the same row `m`, as an earlier run remembered it. */
const char *join_memory(const Layout *layout, const Past *past);
/* The row is not of a repeated hour's second pass, where no version can show its time. */
const char *in_only_pass(const Layout *layout, const char *owner);
/* Those of the unconverted rows that are not shown, letter for letter, by every current version of their key.
 */
const char *differs_as_written(const Layout *layout, const char *rows);
/* The source's rows of which that holds, converted. */
const char *rows_not_shown(const Layout *layout, gboolean sorted);
/* A partial row without a date says nothing that a later one could need. NULL if that holds for every row. */
const char *adds_no_word(const Layout *layout, const Past *past);
/* Whether a row and a version must agree in it. The key is not among those. */
gboolean field_is_compared(const Field *field);
