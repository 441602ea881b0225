/* What scdd keeps with a row beside its values: its order, its feed, and what it is silent on. */
#pragma once

#include "layout/layout.h"

/* Whether the entry of unchanged_when is about that column of its source. */
gboolean silence_covers(const Silence *silence, const Input *input, const Column *column);
gboolean bind_notes(Layout *layout, GError **error);
/* A note of the work row `owner`, as it sorts. A feed sorts by its place in the job's list. */
const char *note_to_sort(const Layout *layout, const char *owner, const Note *note);
/* The work row `owner` says nothing of the field; NULL if every row does. */
const char *is_silent_on(const Layout *layout, const char *owner, const Field *field);
/* The order in the index of remembered rows: the first that is a number or a time, or else the last that
 * fits. May be NULL. */
const Column *indexed_order(const Layout *layout);
/* Whether rows that differ in the note differ in order. */
gboolean is_ranked_by(const Layout *layout, const Note *note);
