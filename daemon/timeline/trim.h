/* Which rows to remember where the usual rule, all that no version shows, does not apply. */
#pragma once

#include "timeline/history.h"

void trim_memory(const History *history);
