/* What the service asks between runs. */
#pragma once

#include "session/session.h"

typedef struct {
    gboolean paused;
    Micros last_started;   /* of the newest run that was ok or refused, in UTC; 0 if there is none */
    Micros last_succeeded; /* likewise, of the newest that was ok */
    char *fingerprint;     /* differs whenever the source does; NULL unless asked for */
    gboolean idle;         /* the source is known to hold nothing to load, so no run is needed */
    gboolean pending;      /* the source is known to hold rows to load, whatever the fingerprint says */
} Probe;

/* Looks without writing or locking. The source is only read if `with_source` is set. */
gboolean probe_job(const Job *job, gboolean with_source, Probe *probe, GError **error);
