/* Brings scdd's state to where the job file now says that it is. */
#pragma once

#include "store/store.h"

/* For a command that only reads: the state is looked for where it still is. `observer` may be NULL. */
Store *open_to_read(const Job *job, const Observer *observer, GError **error);
/* For a command that writes. It takes the lock if there is anything to move. */
gboolean settle_state(Store *store, GError **error);
