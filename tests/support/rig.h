/* What every part of the test rig shares. The rig has no error results: what goes wrong fails the running
   cmocka test, or ends a program that is no test. */
#pragma once

#include <glib.h>

/* cmocka's header needs these first. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include <cmocka.h>

/* How long anything is waited for. It only matters when a test fails, so it is generous. */
#define RIG_DEADLINE_SECONDS 120

/* Declares `text`, the formatted arguments of the function around it. */
#define RIG_FORMAT(text, format)                                                                             \
    va_list arguments;                                                                                       \
    va_start(arguments, format);                                                                             \
    g_autofree char *text = g_strdup_vprintf(format, arguments);                                             \
    va_end(arguments)

G_GNUC_NORETURN void rig_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Says where the test is, for the message of a failure. */
void rig_set_place(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Ends the program with status 2, for a wrong command line. */
G_GNUC_NORETURN void rig_quit(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* Runs cmocka tests and returns 0, or ends the program with status 1. A failure jumps past the clean-up of
   its test, and the report of those leaks would bury it. */
int rig_run_tests(const struct CMUnitTest *tests, size_t count);

/* Whether this is `./run test --all`, in which a test may take its time. */
gboolean rig_tests_all(void);

/* The paths that match, sorted. Fails if there is none. */
GStrv rig_glob(const char *pattern);

/* A new, empty folder that is removed when the program ends, however it ends. */
char *rig_folder(const char *prefix);

char *rig_read_file(const char *path);
void rig_write_file(const char *path, const char *text);

/* A copy of `text` with each `old` replaced. */
char *rig_replace(const char *text, const char *old, const char *replacement);

/* Sleeps a moment, or fails if the deadline has passed since `started`. */
void rig_pause(gint64 started, const char *awaited);

#define rig_wait_until(condition)                                                                            \
    for (gint64 rig_started = g_get_monotonic_time(); !(condition);)                                         \
    rig_pause(rig_started, #condition)

/* Notes that a process is stopped, or no longer is. One that is stopped when the program ends is continued,
   so that it can die. */
void rig_note_stopped(GPid pid, gboolean stopped);
