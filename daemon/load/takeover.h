/* What a run notes and checks in a table that holds somebody else's history. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* MICROS_MIN if the table has no starts. */
gboolean read_newest_start(const Dimension *dim, Micros *newest, GError **error);
/* Whether the rows that the target has are all somebody else's. */
gboolean is_takeover(const TargetState *state);
/* Refuses a table whose conventions are not the job's. */
gboolean check_takeover(const Dimension *dim, GError **error);
