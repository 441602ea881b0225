/* `scdd erase`: blanks a person's values for good, or lifts that. */
#pragma once

#include "session/session.h"

typedef struct {
    GStrv key;        /* one key, or empty */
    const char *path; /* of a file with more, or NULL */
    gboolean lifts, is_dry;
} Erasure;

/* The outcome, good or bad, is in `result`. */
void erase_keys(const Job *job, const Erasure *erasure, const Observer *observer, RunResult *result);
