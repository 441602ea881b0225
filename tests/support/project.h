/* A scratch folder with a job file, and scdd run in it as a user runs it. The program is $SCDD, else the one
   of this build. */
#pragma once

#include "support/database.h"

typedef struct {
    char *folder;
    char *file; /* scdd.yaml in the folder */
    char *odbc; /* of the connection dw; may be replaced before project_write */
    GPtrArray *env;
} Project;

Project *project_new(const char *odbc);
void project_free(Project *project);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Writes the job file: `connections:` with the line for dw, and then the text. That may go on with more
   connections, indented by two spaces, before its `jobs:`. */
void project_write(Project *project, const char *format, ...) G_GNUC_PRINTF(2, 3);

char *project_path(const Project *project, const char *name);

/* For the commands started from now on. A NULL value unsets the variable. */
void project_setenv(Project *project, const char *name, const char *value);

/* Starts scdd in the folder. The arguments are split as a shell would, with no expansion. */
Process *project_start(Project *project, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs it to its end. Fails on a report from a sanitizer. */
Outcome *project_run(Project *project, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Runs it, and fails unless it exits with the status. */
void project_expect(Project *project, int status, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Starts any other program in the folder, with the same environment. */
Process *project_spawn(Project *project, const char *const *argv);

const char *project_program(void);

/* What scdd exits with after a report from a sanitizer. Their default, 1, would pass for a failed run. */
#define SANITIZER_STATUS 99
