/* The ends of a key's versions say which one is current. Other people's tables often index a flag instead,
 * which spares a join the closed versions. */
#pragma once

#include "store/aside.h"
#include "store/dimension.h"

/* Whether an index starts with the key and the flag, on an engine that joins only by lookups. */
gboolean can_join_by_flag(const Layout *layout);
/* How many versions without the flag a join meets for 400 of the source's rows. */
gboolean sample_unflagged(const Dimension *dim, const char *source, gint64 *versions, GError **error);
/* A join by the flag is right only if the open versions have it, and no others. This reads the versions of
 * the keys of `source`, or all if that is NULL. */
Aside *ask_for_wrong_flag(const Dimension *dim, const char *source);
/* A dimension whose statements take the flagged versions for the open ones. */
const Dimension *joined_by_flag(const Dimension *dim);
