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
