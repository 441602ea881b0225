/* Jobs that together need every statement, with their tables as each engine would describe them. */
#pragma once

#include "layout/build.h"

/* A job file. */
extern const char sample_jobs[];

const Layout *sample_layout(const Job *job, Writer *writer);
