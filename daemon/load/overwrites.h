/* A shortcut for a key whose one new row changes overwritten or latest values: its versions take them. */
#pragma once

#include "load/change_set.h"
#include "load/past.h"

/* Whether that is all which the timeline would do to such a key. */
gboolean can_overwrite_in_sql(const Layout *layout);
/* Whether the job has `overwrite` or `overwrite_current`. */
gboolean overwrites_any_field(const Layout *layout);
/* Adds those versions to WORK_CHANGES, numbered from `after` on, but for the keys in WORK_KEYS. */
gboolean add_overwrites(const Dimension *dim, const Past *past, gint64 after, gint64 *added, GError **error);
/* Where no key is hard, adds them to WORK_ROWS instead, whose other rows then need no copy. */
gboolean overwrite_in_place(const Dimension *dim, const Past *past, ChangeSet *changes, GError **error);
/* The version `d` has other overwritten or latest values than the row `w`. */
const char *overwritten_values_differ(const Layout *layout);
