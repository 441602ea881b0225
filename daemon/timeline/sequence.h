/* source.sequence: which rows a later number has outrun. */
#pragma once

#include "timeline/history.h"

/* Drops the staged rows that are stale, and rejects those among them that are dated after the last one
 * loaded. */
void drop_stale_rows(History *history, guint count);
/* The number of the last row outlasts an edit of the dimension, which makes other remembered rows moot. */
void keep_sequence(const History *history);
