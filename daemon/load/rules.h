/* Tells the timeline how a job's history works. */
#pragma once

#include "source/source.h"
#include "timeline/timeline.h"

/* The timeline knows columns only by their groups. */
typedef struct {
    Rules rules;
    const guint *group_of; /* for each field past the key */
    gint64 last_fresh;     /* see Staged */
} Grouping;

Grouping rules_for(const Layout *layout, const TargetState *state, const Staged *staged, gboolean force);
