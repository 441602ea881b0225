/* SQL for the business key, in the target and in scdd's tables. */
#pragma once

#include "layout/layout.h"

/* A column of the target; a NULL of its type while the table lacks it. */
const char *target_column(const Layout *layout, const char *owner, const Column *column);
const char *key_columns(const Layout *layout, const char *owner);
const char *target_key_columns(const Layout *layout, const char *owner);
/* Equal keys, between two of scdd's tables or between the target and one. */
const char *keys_equal(const Layout *layout, const char *one, const char *other);
const char *target_key_equals(const Layout *layout, const char *target, const char *work);
/* The key of a work row, for people to read. */
const char *shown_key(const Layout *layout, const char *owner);
/* Whether an existing target has no index that starts with a column of the key. */
gboolean lacks_key_index(const Layout *layout);
/* The target, for a join that needs only the keys that `rows` has. */
const char *target_for_keys_of(const Layout *layout, const char *rows);
const char *work_has_key(const Layout *layout, const char *owner);
/* The target's row is none of the unknown ones, which may have a business key like any other. NULL if the job
 * has none. */
const char *is_of_member(const Layout *layout, const char *owner);
