/* Reads a job's source, wherever it is, and gives the rows for one run. */
#pragma once

#include "store/dimension.h"
#include "store/state.h"

/* How one input was read. */
typedef struct {
    const char *watermark; /* from where, or NULL */
    const char *ceiling;   /* see read_ceiling */
} Reading;

typedef struct {
    const char *rows;      /* SQL for them, in the target's types; NULL in a job with `sources` */
    const char *lazy_rows; /* the same, for a statement that uses few of their columns, and each once */
    const char *countable; /* the same rows, perhaps unconverted; NULL if `copied` is their number */
    gint64 copied;         /* the rows in WORK_STAGED, of every date */
    const char *notice;    /* or NULL */

    const Reading *readings; /* one for each input */
    gint64 last_fresh;       /* the rows of WORK_RAW past this one are rejects that are tried again */
    gboolean keeps_marks;    /* see source/marks.h */
    gint64 hidden;           /* rows that were read, and taken out because of a mark */

    /* With snapshot_at, each date is a run of its own. */
    const GArray *dates;          /* of Micros: those to load, oldest first; else NULL */
    guint next_date;              /* the position of the next run's */
    Moment date;                  /* of these rows, if they have one */
    Moment until;                 /* the next date that was loaded, if this one is backfilled */
    gboolean says_who_is_missing; /* a key that a snapshot lacks may be deleted */
} Staged;

/* An array of Input, which lives as long as the store. */
const GPtrArray *describe_sources(const Store *store, GError **error);
/* Fails with ERROR_WAITING unless ready_when holds. */
gboolean check_ready(const Dimension *dim, GError **error);
/* Whether another run must follow this one. */
gboolean more_dates_follow(const Staged *staged);
gboolean count_staged(const Dimension *dim, const Staged *staged, gint64 *rows, GError **error);
/* `earlier` is NULL, or what the run before got, after which more dates follow. */
gboolean stage_source(const Dimension *dim, const State *state, const RunOptions *options,
                      const Staged *earlier, Staged *staged, GError **error);
/* Moves the watermark or the snapshot's date on. To be called before the target is written. */
gboolean note_progress(const Dimension *dim, const Staged *staged, const State *before, Progress *progress,
                       GError **error);
/* Empties staging if the job says so, once its last date is loaded; and takes cured rejects off their list.
 */
gboolean consume_source(const Dimension *dim, const Staged *staged, gboolean *deleted, GError **error);
/* Refuses an option that does not fit the job. */
gboolean check_run_options(const Job *job, const RunOptions *options, GError **error);
