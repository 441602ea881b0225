/* apply: rebuild. Empties the target and fills it again, inside the transaction. */
#pragma once

#include "load/change_set.h"

gboolean rebuild_target(const ChangeSet *changes, gboolean *counts_agree, GError **error);
/* Refuses a target that a foreign key points at. */
gboolean check_rebuild(const Store *store, GError **error);
