/* Finds what is broken in one key's versions, and what would mend it. */
#pragma once

#include "timeline/timeline.h"

typedef enum {
    FLAW_OVERLAP,
    FLAW_TWO_CURRENT,
    FLAW_FLAG,
    FLAW_BACKWARDS,
    FLAW_REPEATED_SURROGATE,
    FLAWS
} Flaw;

/* The flaws among one key's versions, as bits. The sink, if not NULL, gets the repairs. */
guint timeline_audit(const Item *versions, guint count, const Sink *sink);
