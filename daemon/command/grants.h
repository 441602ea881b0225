/* The privileges that a job needs: as GRANTs for `sql --setup`, and tried one by one for `check`. */
#pragma once

#include "layout/layout.h"
#include "store/store.h"

/* Sends the GRANTs, to a session that holds them back. */
gboolean play_grants(const Store *store, const Layout *layout, const char *account, GError **error);
/* Fails if the account lacks a privilege that a run needs. Those that only other commands need are warnings.
 */
gboolean check_privileges(const Job *job, GPtrArray *warnings, GError **error);
