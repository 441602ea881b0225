/* Work tables. Temporary ones are made when needed; ordinary ones last, and are cleared under the lock. */
#pragma once

#include "layout/tables.h"
#include "store/dimension.h"

const char *work_table(const Dimension *dim, Work work);
/* The work table is there, and empty. */
gboolean work_begin(const Dimension *dim, Work work, GError **error);
/* Gives the engine statistics of a table with about that many rows. */
gboolean work_analyze(const Dimension *dim, Work work, gint64 rows, GError **error);
/* For a command that runs no set-up: creates the ordinary work tables that are missing. */
gboolean work_prepare(const Dimension *dim, GError **error);
gboolean work_clear_all(const Dimension *dim, GError **error);
/* Creates the temporary tables now, on a server that will not do it inside a transaction. */
gboolean work_create_early(const Dimension *dim, GError **error);
/* Between two transactions, frees the rows of every work table but the copies of the source. */
gboolean work_free(const Dimension *dim, GError **error);
