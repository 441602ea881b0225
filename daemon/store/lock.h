/* Keeps two runs on one target apart, and begins a command's transaction. */
#pragma once

#include "store/dimension.h"

/* Takes the lock for as long as the session lasts, where the engine has named locks. */
gboolean lock_target(Store *store, GError **error);
/* Also locks the target, where lock_target could not. */
gboolean begin_transaction(const Dimension *dim, GError **error);
/* The run's time: `as_of` if that is set, else the database's clock. */
gboolean read_clock(Session *session, Moment as_of, Moment *now, GError **error);
/* Takes the named locks of other tables, in one order for all jobs. */
gboolean lock_tables(const Store *store, GPtrArray *tables, GError **error);
