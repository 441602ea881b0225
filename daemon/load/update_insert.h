/* apply: update_insert. One statement for each thing that a change can do to the target. */
#pragma once

#include "load/change_set.h"

/* Without inherited columns both kinds of new version are written alike. */
const char *kinds_inserted(const Layout *layout, Opens opens);
/* Each of these clears `counts_agree` if the engine reports another number of rows than it was given. */
gboolean touch_versions(const ChangeSet *changes, Touch touch, gboolean *counts_agree, GError **error);
gboolean insert_versions(const Dimension *dim, Opens opens, RowSet rows, gboolean *counts_agree,
                         GError **error);
gboolean insert_all(const ChangeSet *changes, gboolean *counts_agree, GError **error);
/* Whatever gives up time, a flag or a number comes before whatever takes it. */
gboolean update_and_insert(const ChangeSet *found, gboolean *counts_agree, GError **error);
/* Writes the change set of first_load.h. Unless the source was copied or is seen in a snapshot, it may have
 * changed since it was checked. */
gboolean insert_first_load(const ChangeSet *changes, gboolean *counts_agree, GError **error);
