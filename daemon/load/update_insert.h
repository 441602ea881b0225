/* apply: update_insert. One statement for each thing that a change can do to the target. */
#pragma once

#include "load/change_set.h"

/* Without inherited columns both kinds of new version are written alike. */
const char *kinds_inserted(const Layout *layout, Opens opens);
gboolean touch_versions(const ChangeSet *changes, Touch touch, GError **error);
gboolean insert_versions(const Dimension *dim, Opens opens, RowSet rows, GError **error);
gboolean insert_all(const ChangeSet *changes, GError **error);
gboolean update_and_insert(const ChangeSet *changes, GError **error);
