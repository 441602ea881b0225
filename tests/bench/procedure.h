/* The classic hand-written load: copy staging to a work table through a left join, then update and insert. */
#pragma once

#include "bench/timing.h"

void procedure_prepare(const Database *database);

void time_procedure(const Database *database, const char *table, Timing *timing);

/* Its UPDATE and INSERT alone, of just the rows that matter: the least that any load does. */
void time_bare_writes(const Database *database, const char *table, Timing *timing);
