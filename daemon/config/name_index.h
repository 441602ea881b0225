/* Finds jobs or connections by name: exactly or, failing that, ignoring letter case. */
#pragma once

#include <glib.h>

typedef struct NameIndex NameIndex;

/* `noun` says in messages what the names are of. Names and items stay the caller's. */
NameIndex *name_index_new(const char *noun);
void name_index_free(NameIndex *index);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NameIndex, name_index_free)

void name_index_add(NameIndex *index, const char *name, gconstpointer item);
gpointer name_index_find(const NameIndex *index, const char *name, GError **error);
