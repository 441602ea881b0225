/* All DDL on lasting tables. Some engines commit on it, so it comes before the transaction. */
#pragma once

#include "store/dimension.h"

/* NULL if the target has an index on its key. */
char *missing_index_advice(const Dimension *dim);
/* Adds the statements for what the target's table for that purpose lacks. */
gboolean add_setup_of(const Store *store, const Layout *layout, const char *purpose, GPtrArray *statements,
                      GError **error);
/* Creates the tables that all jobs of the schema share. */
gboolean set_up_shared(Store *store, GError **error);
/* Creates or alters the target and scdd's tables for it. */
gboolean set_up_job(Store *store, const Layout *layout, GError **error);
/* Creates or widens a table that few jobs need. Without a `design` it has the layout's. */
gboolean set_up_own(Store *store, const Layout *layout, const char *purpose, const Table *design,
                    GError **error);
