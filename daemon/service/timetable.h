/* When one job is probed, and when it wants a run of its own accord. Pure: the time is an argument. */
#pragma once

#include "base/cron.h"
#include "model/job.h"
#include "service/task.h"

/* Intervals follow the steady clock, so that setting the system's time cannot stall them. */
typedef struct {
    Micros utc;
    Micros steady;
} Instant;

/* Why a run is wanted. One run may serve several causes. */
typedef enum {
    CAUSE_NONE = 0,
    CAUSE_POLL = 1 << 0,
    CAUSE_SCHEDULE = 1 << 1,
    CAUSE_RETRY = 1 << 2,
    CAUSE_FOLLOW = 1 << 3,
    CAUSE_SIGNAL = 1 << 4,
    CAUSE_TRIGGER = 1 << 5,
} Cause;

/* Times are on the steady clock but for cron_at, and MICROS_MAX when nothing is planned. */
typedef struct {
    const Job *job;
    Cron cron;
    Micros probe_at;
    Micros every_at;
    Micros cron_at;
    Micros retry_at;
    Micros confirm_at;   /* of a run whose own look is the second probe of a changed snapshot */
    gboolean acquainted; /* the database has told when the job last ran */
    gboolean paused;
    char *fingerprint;    /* of the newest look at the source */
    char *loaded_instead; /* what the last run read, if that was not what its look had seen */
    gboolean handled;     /* a run has finished since the fingerprint became what it is */
    gboolean refused;     /* and it was refused */
    guint failed_runs;    /* in a row; waiting ones too */
    guint failed_probes;
    GTimeSpan probe_took;
} Timetable;

void timetable_init(Timetable *times, const Job *job, Instant now);
void timetable_clear(Timetable *times);

/* Hands out the runs whose time has come, once each. */
Cause timetable_take_due(Timetable *times, Instant now);

/* On the steady clock: the next run that is planned. Probes do not count. */
Micros timetable_next_run(const Timetable *times, Instant now);

Task timetable_start_probe(Timetable *times);
Task timetable_start_run(Timetable *times, Cause causes);

/* How long the task may take, or SPAN_UNLIMITED. */
GTimeSpan timetable_time_limit(const Timetable *times, const Task *task);

/* Learns from a task that started at `started`. Returns CAUSE_POLL if a probe found something to load. */
Cause timetable_finish_probe(Timetable *times, const TaskOutcome *outcome, Micros started, Instant now);
void timetable_finish_run(Timetable *times, const TaskOutcome *outcome, Micros started, Instant now);

void timetable_set_paused(Timetable *times, gboolean paused, Instant now);
