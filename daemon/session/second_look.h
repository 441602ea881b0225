/* What only a second connection can tell: that the first is shared with other clients, or has died without a
 * word. */
#pragma once

#include "session/session.h"

/* How the session's connection was made. */
typedef struct {
    const char *odbc;
    gboolean wide;
    GTimeSpan took;
} Login;

/* Refuses a pooler that lends the server's session to others between transactions. Then watches the
 * connection for as long as the session lasts. */
gboolean take_second_look(Session *session, const char *name, const Login *login, GError **error);
