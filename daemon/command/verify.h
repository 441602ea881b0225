/* `scdd verify`: finds broken history, whoever wrote it, and mends what can be mended without a guess. */
#pragma once

#include "command/plan.h"

/* Selects the keys of the versions whose surrogate key another row has too. */
Statement *repeated_surrogates(const Layout *layout);
/* Gives the listener each fault, as {job, fault, key}, and counts them. */
gboolean verify_dimension(const Job *job, ObjectListener listener, gpointer data, gint64 *faults,
                          GError **error);
/* A run that ends each version no later than the next starts, and sets the flags to match. */
void repair_dimension(const Job *job, const RunOptions *options, RunResult *result);
