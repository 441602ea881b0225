/* A shortcut for a first load of one clean row a key: the source itself serves as the change set, so each row
 * is written once. */
#pragma once

#include "load/change_set.h"
#include "load/past.h"
#include "source/source.h"

/* Gives the change set if the source has at least `least` rows and allows the shortcut. Otherwise
 * `changes->dim` stays NULL. */
gboolean try_first_load(const Dimension *dim, const Past *past, const Staged *staged, gint64 least,
                        ChangeSet *changes, GError **error);
