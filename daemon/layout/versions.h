/* SQL for a version in the target, whatever conventions the table has. */
#pragma once

#include "layout/layout.h"

const char *version_start(const Layout *layout, const char *owner);
const char *version_end(const Layout *layout, const char *owner);
const char *version_is_open(const Layout *layout, const char *owner);
/* NULL if the table has no tombstones. */
const char *version_is_live(const Layout *layout, const char *owner);
const char *version_has_key(const Layout *layout, const char *owner);
/* The version `d` is live at that time. */
const char *holds_at(const Layout *layout, const char *time);
/* What goes into the target. */
const char *stored_start(const Layout *layout, const char *time);
const char *stored_end(const Layout *layout, const char *time);
const char *stored_open(const Layout *layout);
/* The version `d` has that stored start, in a form that lets an index find it among many of its key. */
const char *same_start(const Layout *layout, const char *start);
gboolean surrogate_names_version(const Layout *layout);
/* The target's row `d` is the one that the change `c` names. */
const char *is_named_version(const Layout *layout);
/* 1 or 0, of the version `d`. */
const char *version_is_tombstone(const Layout *layout);
/* Of a value as the target's valid_to holds it. */
const char *end_is_open(const Layout *layout, const char *end);
/* The version `d` is live, and no stand-in for an inferred member. NULL if every version is. */
const char *version_is_real(const Layout *layout);
/* Only the timeline numbers a version `d` that has no number. NULL if the target has none. */
const char *version_has_number(const Layout *layout);
/* The version `d` is the one that a row of this run would follow: the open one, or that of a backfilled date.
 */
const char *version_is_current(const Layout *layout);
