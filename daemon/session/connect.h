/* Opens a session: finds the dialect, and completes the connection string. */
#pragma once

#include "session/session.h"

typedef enum { FOR_WORK, FOR_STREAMING } SessionUse;

/* `observer` may be NULL. */
Session *session_open(const Job *job, const Connection *connection, SessionUse use, const Observer *observer,
                      GError **error);
void session_close(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_close)
