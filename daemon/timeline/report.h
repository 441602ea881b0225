/* The difference between the versions that are and those wanted, as changes. */
#pragma once

#include "timeline/history.h"

void report_changes(History *history, const Sink *sink);
