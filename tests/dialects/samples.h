/* Jobs that together need every statement, with their tables as each engine would describe them. */
#pragma once

#include "plan/layout.h"

/* A job file. */
extern const char sample_jobs[];

Layout *sample_layout(const Job *job, Writer *writer);
