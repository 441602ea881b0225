/* Plays one scenario: its tables, then each step with what it expects and what every step must satisfy. */
#pragma once

#include "scenarios/scenario.h"
#include "support/link.h"

/* An empty database, and the way in which the job writes to it. */
typedef struct {
    const char *engine;
    const char *apply;
    const char *odbc;
    Link *link;
} Stage;

/* Why the scenario cannot be played there, or NULL. */
const char *scenario_obstacle(const json_t *scenario, const char *engine, const char *apply,
                              gboolean users_database);

void scenario_play(const json_t *scenario, const Stage *stage);
