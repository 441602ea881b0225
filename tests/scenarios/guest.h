/* Playing in a user's own database, where nothing may be dropped that the scenarios did not make. */
#pragma once

#include "scenarios/scenario.h"
#include "support/link.h"

/* The tables there that have a name which the scenarios or scdd would use. Before the first scenario there
   must be none, so any that are found afterwards are the scenarios' own. */
GStrv guest_tables(Link *link, const json_t *scenarios);

void guest_clean_up(Link *link, const json_t *scenarios);
