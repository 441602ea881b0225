/* A job's fact tables and unknown members, fitted to the tables. In the SQL, the fact is the row `d`. */
#pragma once

#include "layout/layout.h"

/* `tables` has one for each of the job's `facts`, or is NULL for a command that leaves them alone. */
gboolean bind_facts(Layout *layout, const GPtrArray *tables, GError **error);
const char *fact_pointer(const Layout *layout, const FactTable *fact);
/* One column of the fact's key, as the target's compares. */
const char *fact_key(const Layout *layout, const FactTable *fact, const char *owner, guint position);
/* The fact's key is that of the work row `owner`, or with `in_target` of that version. */
const char *fact_has_key_of(const Layout *layout, const FactTable *fact, const char *owner,
                            gboolean in_target);
/* Cut to the tick; NULL if the fact follows its key's newest version. */
const char *fact_time(const Layout *layout, const FactTable *fact);
/* It points at nothing yet, or at the unknown member. */
const char *fact_is_waiting(const Layout *layout, const FactTable *fact);
/* It points at a version. */
const char *fact_is_set(const Layout *layout, const FactTable *fact);
/* The version `owner` is one that a fact can point at. */
const char *version_takes_facts(const Layout *layout, const char *owner);
