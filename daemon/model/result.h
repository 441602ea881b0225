/* What a run did. */
#pragma once

#include "base/moment.h"

#include <jansson.h>

/* The values of scd_row_type. */
typedef enum {
    ROW_UNCHANGED,
    ROW_NEW,
    ROW_CHANGED,
    ROW_DELETED,
    ROW_OVERWRITTEN,
    ROW_CORRECTED,
    ROW_LATE,
    ROW_TYPES
} RowType;

/* Counts that only some jobs have. Stale rows are among the unchanged ones. */
typedef enum { COUNT_STALE, COUNT_FACTS, COUNT_INFERRED, COUNT_ERASED, EXTRA_COUNTS } ExtraCount;

typedef enum { RUN_OK, RUN_WAITING, RUN_REFUSED, RUN_FAILED, RUN_UNDONE, RUN_STATUSES } RunStatus;

typedef struct {
    char *job;
    gint64 number; /* 0 when the run has no record */
    RunStatus status;
    GError *error;  /* its code is the exit status */
    char *notice;   /* advice that is no failure, such as a missing index */
    Micros started; /* in UTC; 0 when unknown */
    double seconds;
    gint64 rows[ROW_TYPES];
    gint64 read;
    gint64 rejected;
    gint64 extra[EXTRA_COUNTS];
    gint64 written; /* rows of the target that were inserted, rewritten or removed */
} RunResult;

const char *row_type_name(RowType type);
char row_type_letter(RowType type);
const char *run_status_name(RunStatus status);

/* RUN_FAILED for an unknown name. */
RunStatus run_status_from_name(const char *name);

/* Takes the error, sets the status that goes with it, and zeroes what the run did not do after all. */
void run_result_fail(RunResult *result, GError *error);

json_t *run_result_to_json(const RunResult *result);

/* FALSE if the object is no result. */
gboolean run_result_from_json(const json_t *object, RunResult *result);

void run_result_clear(RunResult *result);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RunResult, run_result_clear)
/* Adds a line to the notice. NULL adds nothing. */
void run_result_note(RunResult *result, const char *notice);
const char *extra_count_name(ExtraCount count);
