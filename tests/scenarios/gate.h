/* Holds a run at a known point, on a server, so that a test can act meanwhile without racing it. */
#pragma once

#include "support/database.h"

/* From now on whoever inserts into the table waits, in its transaction, until the gate opens. */
Link *gate_close_on_insert(const Database *database, const char *table);

/* From now on whoever evaluates gate_condition waits until the gate opens. It is true afterwards. */
Link *gate_close_on_read(const Database *database);
const char *gate_condition(const Database *database);

/* Returns once the process waits at a gate, and fails if it ends first. */
void gate_await(const Database *database, const Process *process);

void gate_open(Link *gate);
