/* Running a job, and what the service needs to know about one. */
#pragma once

#include "model/job.h"
#include "model/run_options.h"
#include "session/interrupt.h"

/* Loads the job's target, whatever its pause says. The outcome, good or bad, is in `result`. */
void engine_run(const Job *job, const RunOptions *options, RunResult *result);

typedef struct {
    gboolean paused;
    Micros last_started;   /* of the newest run that was ok or refused, in UTC; 0 if there is none */
    Micros last_succeeded; /* likewise, of the newest that was ok */
    char *fingerprint;     /* differs whenever the source does; NULL unless asked for */
    gboolean idle;         /* the source is known to hold nothing to load, so no run is needed */
    gboolean pending;      /* the source is known to hold rows to load, whatever the fingerprint says */
} Probe;

/* Looks without writing or locking. The source is only read if `with_source` is set. */
gboolean engine_probe(const Job *job, gboolean with_source, Probe *probe, GError **error);

gboolean engine_set_paused(const Job *job, gboolean paused, GError **error);
