/* Writes the remembered rows: those that no version shows, kept so that a late row can find its place. */
#pragma once

#include "load/change_set.h"
#include "load/past.h"

/* `drops` tells whether rows may have been forgotten. */
gboolean write_memory(const ChangeSet *changes, const Past *past, gboolean *drops, GError **error);
