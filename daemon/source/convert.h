/* From a source's rows to rows in the target's terms: its types, a time, and a fault if the row is bad. */
#pragma once

#include "store/dimension.h"

/* The source in place, or its copy in WORK_RAW. */
const char *unconverted_rows(const Layout *layout, const Input *input);
/* A query for those of its rows `r` that meet the condition, which may be NULL. */
const char *converted_rows(const Layout *layout, const Input *input, const char *condition);
/* The same in two steps, so that rows can be left out between them. `sorted` reads in the order of the key.
 */
const char *rows_to_convert(const Layout *layout, const Input *input, gboolean sorted);
const char *converted_from(const Layout *layout, const Input *input, const char *rows);
/* Adds the rows of such a query to WORK_STAGED; or to WORK_ROWS, for one of `sources`. */
Statement *copy_converted(const Layout *layout, const Input *input, const char *query);
/* Lists in WORK_NUMBERS the rows of WORK_RAW that meet one condition as `r`, and another in the target's
 * types as `s`. */
gboolean list_raw_rows(const Dimension *dim, const Input *input, const char *as_raw, const char *as_converted,
                       gint64 *count, GError **error);
/* The database itself says whether it can convert the source's types to the target's. */
gboolean check_conversions(const Dimension *dim, GError **error);
/* Selects the first keys of the rows `r` that meet the condition, as the source has them. */
Statement *keys_as_written(const Layout *layout, const Input *input, const char *condition);
