/* Which staged rows count, and where they stand among the known ones. */
#pragma once

#include "timeline/history.h"

void gather_staged_events(History *history, guint count);
void fill_added_columns(History *history);
void place_staged_events(History *history);
