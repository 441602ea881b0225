/* What the service's tests start from: job j has loaded the row 1|a from stg into dim. */
#pragma once

#include "support/project.h"

#define JOB_J "j: {connection: dw, source: stg, target: dim, key: id"
#define POLLING "schedule: {poll: 200ms}"

typedef struct {
    const char *engine;
    Database *database;
    Database *side; /* a SQLite file, for a job that faults of `database` must not touch */
    Project *project;
    Process *service;
    Link *holder; /* the session that holds runs up, or NULL */
    Link *rival;  /* one more that a test may open; it is closed even if the test fails */
} Scene;

extern Scene scene;

#define scene_test(name) cmocka_unit_test_setup_teardown(name, scene_open, scene_close)
#define scene_run_tests(tests, argv)                                                                         \
    (scene.engine = (argv)[1] ? (argv)[1] : "sqlite", cmocka_run_group_tests(tests, NULL, scene_end))

int scene_open(void **state);
int scene_close(void **state);
int scene_end(void **state);

/* Writes the job file: these jobs, and the polling job "other" on the side if scene_add_other was called.
   Lines after the first bring their own indentation. */
void scene_write(const char *format, ...) G_GNUC_PRINTF(1, 2);

void scene_add_other(void);
void scene_expect_other_goes_on(void);

/* Returns once the service is ready. */
Process *scene_start_service(void);
void scene_serve(void);

/* Fails unless the service exits with 0 and no sanitizer has spoken, in it or in a worker. */
void scene_expect_clean_end(Process *service);
void scene_stop(void);

guint scene_times_logged(const char *text);
void scene_await_log(const char *text);

/* Whether a text member of the job's line in `scdd status --json` has that value. */
gboolean scene_status_is(const char *job, const char *key, const char *value);

/* Waits until the job has started, and so finished, `count` more probes. */
void scene_await_probes(const char *job, guint count);

/* The service's worker for a run of j, or 0. */
GPid scene_running_worker(void);

/* Sets the name of row 1 in stg. */
void scene_stage(const char *name);

/* The names of dim's versions in order, such as "a\nb". */
void scene_expect_history(const char *names);
void scene_await_history(const char *names);

gint64 scene_runs_recorded(const char *job);

/* From now on a run that writes to dim gets stuck: on a server between its writes and its commit, where it
   locks rows 1, 2 and 3 of the table gate in turn; on SQLite before it writes. */
void scene_hold_runs(void);
void scene_await_held_run(void);
void scene_release_runs(void);

/* On a server: the sessions that wait for a row. */
gint64 scene_lock_waits(void);
