/* source.connection: a source in another database, and the types that its columns get here. */
#pragma once

#include "layout/input.h"
#include "session/session.h"

/* Connects to the source's database for as long as `home` lasts. */
const Remote *open_remote(Session *home, const Source *source, gboolean exactly, GError **error);
/* The source as it will be in WORK_RAW, in this engine's types. */
Input *describe_remote_source(Session *home, const Source *source, GError **error);
/* The kind that a column of the other database is sent as. */
Kind travels_as(const Session *remote, const Column *theirs);
/* Whether its instants are sent in UTC. Where times are text, a mere value that says its zone keeps its
 * spelling. */
gboolean travels_in_utc(const Session *home, const Remote *remote, const Column *theirs);
