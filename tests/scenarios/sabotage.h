/* Runs scdd with the saboteur preloaded. */
#pragma once

#include "scenarios/fixture.h"

/* `how` is fail or kill for the statement of that number, or lose for the commit's answer. NULL once the
 * command has fewer statements. */
Outcome *sabotage(const char *command, const char *how, int statement);
