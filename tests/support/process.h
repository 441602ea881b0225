/* Child processes that die with the test, with their output kept in files. */
#pragma once

#include "support/rig.h"

#include <jansson.h>

typedef struct {
    const char *folder;     /* to work in; it also gets the files of the output */
    const char *user;       /* to run as, if the test runs as root; NULL for the test's own */
    const char *const *env; /* "NAME=value" to set and "NAME" to unset; may be NULL */
    int death_signal;       /* sent when the test ends; SIGKILL if 0 */
} ProcessOptions;

typedef struct {
    GPid pid;
    char *out_path;
    char *err_path;
    gint64 started;
} Process;

typedef struct {
    int status; /* the exit status, or 128 plus the signal */
    char *out;
    char *err;
    json_t *lines; /* an array of the lines of `out` that are JSON objects */
    double seconds;
    long peak_kib;
} Outcome;

Process *process_start(const char *const *argv, const ProcessOptions *options);
gboolean process_has_ended(const Process *process);

/* Whether its standard error holds the text by now. */
gboolean process_has_said(const Process *process, const char *text);

/* Waits for the end and frees the process. Fails if that takes longer than process_deadline_seconds. */
Outcome *process_finish(Process *process);
extern int process_deadline_seconds;

/* Its children, as GPid. */
GArray *process_children(GPid pid);

/* A number or a text in one of the JSON lines. Fails if there is none. */
gint64 outcome_number(const Outcome *outcome, size_t line, const char *key);
const char *outcome_text(const Outcome *outcome, size_t line, const char *key);

/* Fails, showing the output, unless the status is this one. */
void outcome_expect(const Outcome *outcome, int status);

void outcome_free(Outcome *outcome);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Outcome, outcome_free)
