/* Running a job, and what the service needs to know about one. */
#pragma once

#include "model/job.h"
#include "model/result.h"

typedef void (*ResultListener)(const RunResult *result, gpointer data);

/* Told what a run is doing. Any function may be NULL. */
typedef struct {
    void (*stage)(const char *name, gint64 done, gint64 total);
    void (*statement)(const char *name, double seconds, gint64 rows);
    ResultListener earlier_run; /* each date of snapshot_at but the last */
    gpointer data;
} Observer;

typedef struct {
    Moment as_of;
    gboolean force;
    gboolean full;
    Observer observer;
} RunOptions;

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

/* From now on SIGINT and SIGTERM cancel the statement under way, and so fail and roll back its run. */
void engine_watch_signals(void);

/* Whether such a signal has come. */
gboolean engine_interrupted(void);
