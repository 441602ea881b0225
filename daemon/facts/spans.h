/* The keys whose facts are to be looked at, and the stretch of time in which each of their versions takes
 * facts. */
#pragma once

#include "store/dimension.h"

/* Rows `c` of a table that say which versions are about to go. */
typedef struct {
    const char *table;
    const char *which; /* the condition for those rows, without an owner */
    const char *match; /* with a version `d` */
    const char *doomed;
    gboolean are_changes; /* they are the change set's, and the versions are taken as those will leave them */
} Pending;

/* What WORK_SPANS holds. */
typedef struct {
    gboolean are_long; /* some key has many */
} Spans;

/* Adds to WORK_NOTED the keys of the rows of a table that meet a condition. All of their facts are looked at.
 */
gboolean note_changed_keys(const Dimension *dim, const char *table, const char *which, GError **error);
/* The same for the target's versions `d`. */
gboolean note_target_keys(const Dimension *dim, const char *condition, GError **error);
/* The fact has a key, and the target could hold it. */
const char *has_usable_key(const Layout *layout, const FactTable *fact);
/* Adds the keys of the facts that meet a condition. Unless they count as `changed`, only their waiting facts
 * are looked at. */
gboolean note_fact_keys(const Dimension *dim, const FactTable *fact, const char *condition, gboolean changed,
                        GError **error);
/* Fills WORK_FACT_KEYS with the noted keys, once each. */
gboolean gather_noted_keys(const Dimension *dim, gint64 *count, GError **error);
/* Fills WORK_VERSIONS for WORK_FACT_KEYS. `pending` may be NULL. */
gboolean list_versions_of_keys(const Dimension *dim, const Pending *pending, GError **error);
/* Adds those that the change set will insert. */
gboolean add_future_versions(const Dimension *dim, GError **error);
/* Adds those of the members in WORK_KEYS, which were just inferred. */
gboolean add_inferred_versions(const Dimension *dim, GError **error);
/* Fills WORK_SPANS from the rows of WORK_VERSIONS that meet the condition in that piece. */
gboolean make_spans(const Dimension *dim, const char *which, Spans *spans, GError **error);
