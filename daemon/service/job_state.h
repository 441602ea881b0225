/* All that the service knows of one job. It outlasts a reload, for as long as the file has the job. */
#pragma once

#include "service/timetable.h"

typedef enum { ACTIVITY_IDLE, ACTIVITY_PROBING, ACTIVITY_RUNNING } Activity;

/* The job's past in this service, for the log, `status` and the metrics. */
typedef struct {
    RunResult last; /* its job is NULL before the first run */
    Micros last_success;
    gint64 runs[RUN_STATUSES];
    gint64 rows[ROW_TYPES];
    gint64 rejected;
    gint64 extra[EXTRA_COUNTS];
    char *probe_fault; /* why the newest probe failed, or NULL */
} Record;

typedef struct {
    char *name;
    const Job *job;       /* NULL once a reload has removed the job, while its last worker finishes */
    char *definition;     /* differs whenever the job's settings do */
    char *databases;      /* the connections that the job uses */
    GPtrArray *ancestors; /* of JobState: the jobs that it depends on, however indirectly */
    Timetable times;
    GArray *tickets;     /* of Ticket */
    gboolean owed;       /* a run was left out, and comes when its obstacle has gone */
    guint64 left_out_of; /* the request in which a job that it depends on last failed */
    gboolean has_news;   /* the target has changed, and followers were not started yet */
    Micros ran_before_service;

    Activity activity;
    Micros busy_since;
    gboolean redefined_meanwhile;     /* what the worker saw is about other settings */
    gboolean pause_changed_meanwhile; /* or about an older pause */

    Record record;
} JobState;

JobState *job_state_new(const char *name);
void job_state_free(JobState *state);

/* Takes the job's settings from a newly loaded file. Other settings than before start its timetable anew. */
void job_state_define(JobState *state, const Job *job, const char *definition, Instant now);

/* Whether `state` names `other` under depends_on. */
gboolean job_state_follows(const JobState *state, const JobState *other);

/* Its last run failed or was refused, or it cannot be probed. */
gboolean job_state_is_failing(const JobState *state);
