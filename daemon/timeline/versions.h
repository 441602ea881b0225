/* From events to the versions wanted, each matched with the row that already stands for it. */
#pragma once

#include "timeline/history.h"

void want_versions(History *history);
gboolean wanted_is_empty(const Wanted *wanted);
/* Whether the version lies before everything staged, so that only overwriting can reach it. */
gboolean wanted_is_settled(const History *history, const Wanted *wanted);
gboolean ends_its_tick(const History *history, guint position);
/* Whether the version would become empty in a table that takes no such version. */
gboolean wanted_is_removed(const History *history, const Wanted *wanted);
