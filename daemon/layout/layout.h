/* A job matched to its tables: which column plays which part. Once built, a layout never changes. */
#pragma once

#include "layout/input.h"
#include "model/change.h"

/* A column of the target that holds the users' data. */
typedef struct Field {
    Role role;
    const Column *column;
    guint part; /* the input that it comes from */
    const struct Field *follows;
    gboolean in_scope;
    gboolean absent; /* the table does not have it yet */
} Field;

typedef enum {
    SURROGATE_NONE,
    SURROGATE_AUTOMATIC,
    SURROGATE_SEQUENCE,
    SURROGATE_COUNTED,
    SURROGATE_UUID
} Surrogate;

typedef struct {
    const Column *column;
    const char *yes, *no; /* SQL */
} FlagColumn;

/* The copies of the source that a run makes: as it is, and in the target's types. */
typedef struct {
    gboolean raw, converted;
} Copies;

typedef struct {
    const Job *job;
    Writer *writer;          /* knows the placeholders for this job, such as {target} and {key} */
    Table *target;           /* as it will be, if it does not exist or lacks columns */
    const GPtrArray *inputs; /* of Input; empty when only the target matters */
    GPtrArray *fields;       /* of Field, the key first */
    guint key_count;
    Feed feed;
    gboolean plain; /* one row a key */
    Copies copies;
    /* Of Column, for a job with one source: what orders a key's rows of equal time. */
    const GPtrArray *order;
    const Column *second_pass; /* the first of those, if times can be in a repeated hour's second pass */

    /* The target's own columns; NULL where it has none. */
    const Column *surrogate_key, *valid_from, *valid_to, *version_number, *inserted_at, *updated_at;
    FlagColumn current, deleted;
    Surrogate surrogate;
    const char *sequence; /* SQL */

    GTimeSpan tick;
    gboolean shifts_zone;    /* the engine does not know the job's time zone, and its session is in UTC */
    gboolean in_utc;         /* times are instants, not readings of the job's wall clock */
    Micros run_at, run_tick; /* the run's time, uncut and cut; see layout_at */
} Layout;

#define FIELD_AT(layout, i) ((Field *)(layout)->fields->pdata[i])
#define INPUT_AT(layout, i) ((const Input *)(layout)->inputs->pdata[i])

/* A copy whose statements also know this placeholder. */
Layout *layout_with(const Layout *layout, const char *name, const char *value);
Field *layout_add_field(Layout *layout, Role role, const Column *column);
Field *layout_field_of(const Layout *layout, const Column *column);
/* The field of that role, if the job has any. */
const Field *layout_any_field(const Layout *layout, Role role);
gboolean layout_is_own(const Layout *layout, const Column *column);
/* Whether the field's values come from a source, and not from other versions. */
gboolean field_is_loaded(const Field *field);
/* The column that the field is loaded from in that input, or NULL. */
const Column *layout_source_of(const Input *input, const Field *field);
/* The time in the terms of the target's columns: in UTC or on the job's wall clock. */
Micros layout_time(const Layout *layout, Moment moment);
/* Whether the job names columns that order its rows, which no version shows. */
gboolean layout_is_ordered(const Layout *layout);
/* The column that the job shares with another job of its target, and that job's name; or NULL. */
const Pair *layout_shared_column(const Layout *layout);
