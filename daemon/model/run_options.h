/* How a run is asked for, and who is told what it does. */
#pragma once

#include "model/result.h"

typedef void (*ResultListener)(const RunResult *result, gpointer data);

/* See session/session.h. */
typedef struct Recorder Recorder;

/* Any member may be NULL. */
typedef struct {
    void (*stage)(const char *name, gint64 done, gint64 total);
    void (*statement)(const char *name, double seconds, gint64 rows);
    ResultListener earlier_run; /* each date of snapshot_at but the last */
    /* What a poll will see while the source holds the rows that the run read. */
    void (*source_read)(const char *fingerprint, gpointer data);
    gpointer data;
    Recorder *recorder;
} Observer;

typedef struct {
    Moment as_of;
    gboolean force;
    gboolean full;
    gboolean retry_rejects;
    gboolean backfill;
    gboolean lists_rows; /* `plan --rows` */
    Observer observer;
} RunOptions;
