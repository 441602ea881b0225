/* Results to standard output, messages to standard error. */
#pragma once

#include "session/session.h"

#include <stdio.h>

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_WARNING, STYLE_BAD } Style;

/* Writes users' text with its control characters made visible, and in colour on a terminal. */
void print_styled(FILE *stream, Style style, const char *text);

Style style_of_status(RunStatus status);

/* Prints the object on one line and releases it. */
void print_json(json_t *object);

/* "scdd: job NAME: ...", where `job` may be NULL. */
void print_notice(const char *job, const char *message);
void print_failure(const char *job, const GError *error);

/* A run's line, and its notice and error. Returns its exit status. */
int print_result(const RunResult *result, gboolean json);

/* "3 read, 1 new, 2 changed" */
char *describe_counts(const RunResult *result);

/* The text on one line, with "\n" for a line break and the like. */
char *visible_text(const char *text);
