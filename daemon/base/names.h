/* Comparing the names that people type with the names that exist. */
#pragma once

#include <glib.h>

/* Equal but for letter case, and for how an accent is encoded. */
gboolean names_alike(const char *one, const char *other);

/* A text that is the same for all names that are alike, to look them up by. */
char *names_fold(const char *name);

/* The candidate that `name` most likely misspells, or NULL if none is close. The list ends with NULL. */
const char *names_nearest(const char *name, const char *const *candidates);

/* 0 for NULL. */
guint names_count(GStrv names);
/* Whether one of the names, which may be NULL, is alike. */
gboolean names_include(GStrv names, const char *name);
