/* The files under sql/, as the build compiled them in. */
#pragma once

#include <glib.h>

typedef struct {
    const char *path; /* "ansi/lock.sql" */
    const char *text;
} EmbeddedFile;

/* Ends with a NULL path. */
extern const EmbeddedFile embedded_files[];
