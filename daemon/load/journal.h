/* The undo journal: each version that a run touches as it was, and the values that the run writes. */
#pragma once

#include "load/change_set.h"

/* Where the journal keeps the start or end that the run gave a version. */
const char *after_column(Writer *writer, const char *owner, const Column *column);
/* Whether undo tells by this column that somebody else has changed a row. */
gboolean is_checked(const Layout *layout, const Column *column);
/* To be called before the target is written. */
gboolean journal_touched(const ChangeSet *changes, GError **error);
/* For UndoState.columns. */
json_t *journalled_roles(const Layout *layout);
/* The values of the rewritten versions, and of the inserted ones unless a digest stands for those. */
gboolean journal_written(const ChangeSet *changes, gboolean with_inserted, GError **error);
/* Journals the versions of the keys in WORK_KEYS as inserted, with what the database has put into them. */
Statement *journal_keys(const Layout *layout);
