/* Errors whose code is the exit status, and whose message may end in a line of advice. */
#pragma once

#include <glib.h>

typedef enum {
    ERROR_FAILED = 1,  /* the database or the system failed */
    ERROR_WRONG = 2,   /* the command line or the job file is wrong, or does not fit the tables */
    ERROR_REFUSED = 3, /* the data was refused */
    ERROR_WAITING = 4, /* the source was not ready */
} ErrorCode;

#define SCDD_ERROR scdd_error_quark()
GQuark scdd_error_quark(void);

/* Sets the error and returns FALSE. */
gboolean error_set(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Adds the line "hint: ..." to an error that is set, and returns FALSE. */
gboolean error_hint(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* 0 for no error; 1 for an error of another library. */
int error_exit_status(const GError *error);

/* Of several failures the lowest status counts. */
int exit_status_combine(int one, int other);
