/* What a poll, `check` and `sql --lookup` say about facts, without a run. */
#pragma once

#include "store/dimension.h"

/* Whether a run would set a waiting fact. One that must go on waiting does not count. */
gboolean any_fact_is_due(const Dimension *dim, gboolean *due, GError **error);
void warn_of_fact_indexes(const Layout *layout, GPtrArray *warnings);
/* The join that gives each fact its version. Without a `table`, it has names for the user to replace. */
Statement *lookup_statement(const Layout *layout, const FactTable *table);
