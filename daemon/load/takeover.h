/* What a run notes and checks in a table that holds somebody else's history. */
#pragma once

#include "store/dimension.h"

/* MICROS_MIN if the table has no starts. */
gboolean read_newest_start(const Dimension *dim, Micros *newest, GError **error);
/* Flags with other values than the job's would be mixed with its own, and no query would find them all. */
gboolean check_flag_values(const Dimension *dim, GError **error);
