/* Keeps the facts pointing at the right version, around a write to the target. */
#pragma once

#include "facts/spans.h"
#include "load/apply.h"

/* Which facts are looked at, besides the waiting ones. */
typedef struct {
    const ChangeSet *changes; /* those of its keys; or NULL */
    gboolean everything;
} Reach;

/* What was done, or would be. */
typedef struct {
    gint64 facts, inferred;
} Restated;

/* Whether the facts, or the target, may have changed in a way that the job has not followed. */
gboolean facts_are_unseen(const Layout *layout, const State *state);
void note_facts_seen(const Layout *layout, const TargetState *target, Progress *progress);
/* What restate_facts would do after the changes are written. It writes only work tables. */
gboolean preview_facts(const Reach *reach, Restated *found, GError **error);
/* Writes the change set as apply_changes does, with the unknown members before it and the facts around it. */
gboolean apply_with_facts(const Reach *reach, const Past *past, Apply way, Written *written, Restated *done,
                          GError **error);
/* Takes a run back as restore_target does, with the facts around it. */
gboolean restore_with_facts(const Dimension *dim, const UndoState *undo, gint64 run, GError **error);
/* Fills WORK_SPANS for every key, to find the facts that are wrong. */
gboolean survey_facts(const Dimension *dim, Spans *spans, GError **error);
gboolean restate_all_facts(const Dimension *dim, Restated *done, GError **error);
