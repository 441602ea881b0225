/* Writes a change set: the journal, the target and the remembered rows. */
#pragma once

#include "load/change_set.h"
#include "load/past.h"

typedef struct {
    TargetState state; /* after the run */
    UndoState undo;
} Written;

gboolean apply_changes(const ChangeSet *changes, const Past *past, Apply way, Written *written,
                       GError **error);
/* Makes the run one that has changed the target, after it has journalled versions of its own. */
void note_inserts(const Layout *layout, const Past *past, Written *written);
