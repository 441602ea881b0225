/* A shortcut for what a new version takes from the one that it closes: the fixed, inherited, previous and
 * latest values. `s` is the source row and `d` its current version. */
#pragma once

#include "load/past.h"

/* The field's value for the work table if the join takes it from `d`, or else NULL. */
const char *handed_on(const Layout *layout, const Past *past, const Field *field);
/* The row needs nothing from the other versions of its key for such fields. NULL if no row does. */
const char *needs_only_current(const Layout *layout, const Past *past);
/* Adds to WORK_HARD the keys whose current version has handed on a wrong previous value. NULL if none hands
 * one on. */
Statement *find_wrong_previous(const Layout *layout);
