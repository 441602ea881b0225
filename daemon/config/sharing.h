/* Finds the jobs of a file that keep different columns of one target. */
#pragma once

#include "model/job.h"

/* Notes that the job's history of the column depends on the other job. */
void sharing_note(Job *job, const char *column, const char *other);
/* Fills each job's shared_columns. */
void sharing_find(const GPtrArray *jobs);
