/* A dialect's statements for the sample jobs, without a database. */
#pragma once

#include <glib.h>

typedef struct {
    char *job;
    char *name;
    char *sql; /* one of the statement's parts */
} Rendered;

/* An array of Rendered. Fails the test if a statement or piece is faulty. Needs a scratch folder. */
GPtrArray *render_dialect(const char *name);
