/* What the steps of a survey have found so far. */
#pragma once

#include "survey/draft.h"

/* What a column's name can suggest. The first ones are the columns that a dimension has for its own sake. */
typedef enum {
    USE_START,
    USE_END,
    USE_CURRENT,
    USE_DELETED,
    USE_NUMBER,
    USE_INSERTED,
    USE_UPDATED,
    USE_DBT_UPDATED,
    USE_SURROGATE,
    OWN_USES,
    USE_IDENTIFIER = OWN_USES,
    USE_ROW_COUNTER,
    USE_CHANGED_AT,
    USE_OPERATION,
    USE_BOOKKEEPING,
    USES
} Use;

/* One row of a sample. A time that is NULL is MICROS_MIN, but MICROS_MAX for an end. */
typedef struct {
    const char *key; /* equal keys are the same pointer */
    Micros start, end, changed_at;
    const char *current, *deleted; /* the flags' values */
    gint64 number;
    gboolean date_only; /* its start is written without a time of day */
} Sampled;

typedef struct {
    Session *session;
    Survey *survey;
    Job *job;
    Table *source, *target;
    GPtrArray *key;              /* the source's columns */
    const Column *own[OWN_USES]; /* the target's columns */
    const Column *changed_at;    /* the source's likeliest column, whether or not the job gets it */
    GArray *versions;            /* of Sampled, by key and start */
    GStringChunk *texts;
    Micros open; /* or MICROS_MAX */
    GTimeSpan tick;
} Surveyor;

#define SAMPLED_AT(sample, i) (&g_array_index(sample, Sampled, i))
