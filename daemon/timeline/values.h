/* The values of each version wanted, role by role. */
#pragma once

#include "timeline/history.h"

void want_values(History *history);
