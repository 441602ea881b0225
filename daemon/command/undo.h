/* `scdd undo`: takes back the newest run that changed the target. */
#pragma once

#include "session/session.h"

/* `undone` gets the record of the run that was taken back. */
gboolean undo_job(const Job *job, gboolean force, RunResult *undone, GError **error);
