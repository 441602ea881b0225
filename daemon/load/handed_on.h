/* A shortcut for what a new version takes from the one that it closes: the fixed, inherited, previous and
 * latest values. `s` is the source row and `d` its current version. */
#pragma once

#include "load/past.h"

/* The field's value for the work table if the join takes it from `d`, or else NULL. */
const char *handed_on(const Layout *layout, const Past *past, const Field *field);
/* Whether the join can give a `previous` or `latest` field its value. */
gboolean can_follow_in_sql(const Layout *layout, const Field *field);
/* Whether the row and the current version give the next one all its values. */
gboolean knows_next_version(const Layout *layout, const Past *past);
/* The row has the latest values of `d`; find_hard_keys looks at the older versions. NULL if the job has none.
 */
const char *latest_values_stay(const Layout *layout);
/* Adds to WORK_HARD the keys whose current version has handed on a wrong previous value. NULL if none hands
 * one on. */
Statement *find_wrong_previous(const Layout *layout);
