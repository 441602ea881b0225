/* Commits, and finds out whether that happened if the answer is lost. */
#pragma once

#include "store/store.h"

/* The transaction has given that run of the job that status, which is the proof of its commit. */
gboolean commit_recorded(const Store *store, const char *job, gint64 number, RunStatus status,
                         GError **error);
