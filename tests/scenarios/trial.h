/* One random job with random rows, for the property test. */
#pragma once

#include "scenarios/model.h"
#include "support/project.h"

enum { TRIAL_KEYS = 40, TRIAL_RUNS = 4, TRIAL_HOURS = 4 * 24 };

typedef struct {
    gboolean snapshot; /* else a feed with changed_at, in any order */
    gboolean tombstones, first, inclusive, open_date, by_day, other_types;
    const char *apply;
    int run_hours[TRIAL_RUNS];
    GArray *rows; /* of Row; a snapshot's missing keys are here as deletes */
} Trial;

Trial *trial_new(guint32 seed);
void trial_free(Trial *trial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Trial, trial_free)

/* Makes stg and writes the job j, which loads dim. */
void trial_set_up(const Trial *trial, Link *link, Project *project);

/* Fills stg with the rows of one run, or with those of every run that still count. */
#define EVERY_RUN (-1)
void trial_stage(const Trial *trial, Link *link, int run);

/* "2024-03-01 06:00:00". */
char *hour_text(int hour);

/* Fails unless dim says what the model says of the runs up to this one. */
void trial_check(const Trial *trial, Link *link, int last_run);
