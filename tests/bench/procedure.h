/* The classic hand-written load: copy staging to a work table through a left join, then update and insert. */
#pragma once

#include "bench/products.h"
#include "bench/timing.h"

typedef struct {
    const Database *database;
    const Workload *workload;
    const char *table;
    int turn;
} Load;

void procedure_prepare(const Database *database);

void time_procedure(Load load, Timing *timing);

/* Its UPDATEs and INSERT alone, of just the rows that matter: the least that any load does. */
void time_bare_writes(Load load, Timing *timing);
