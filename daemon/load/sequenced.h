/* A shortcut for a job with `sequence`. While a key's numbers rise with its times, it is as if order_by named
 * them, and SQL can decide. These searches find the other keys. */
#pragma once

#include "load/past.h"

gboolean can_sequence_in_sql(const Layout *layout);
/* Among keys with several rows. */
Statement *find_keys_out_of_sequence(const Layout *layout);
Statement *find_stale_keys(const Layout *layout, const Past *past, gboolean has_one_row_a_key);
