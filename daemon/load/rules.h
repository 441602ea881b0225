/* Tells the timeline how a job's history works. */
#pragma once

#include "layout/layout.h"
#include "store/state.h"
#include "timeline/timeline.h"

/* The timeline knows columns only by their groups. */
typedef struct {
    Rules rules;
    const guint *group_of; /* for each field past the key */
} Grouping;

Grouping rules_for(const Layout *layout, const TargetState *state);
