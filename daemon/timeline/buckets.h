/* Cuts the intervals of several sources into buckets, each of which is an event. */
#pragma once

#include "timeline/history.h"

void cut_into_buckets(History *history, guint count);
