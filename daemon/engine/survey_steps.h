/* The working state of survey_tables, and its steps in the order in which they run. */
#pragma once

#include "engine/describe.h"
#include "engine/survey.h"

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

/* survey_names.c */

/* How strongly the column's name and type suggest the use: 0 not at all, 1 perhaps, 2 as a rule. */
int suggests(const Surveyor *surveyor, const Column *column, Use use);
gboolean holds_times(const Surveyor *surveyor, const Column *column);

/* The source's column whose previous or latest value a column of that name would hold, or NULL. */
const Column *followed_by_name(const Surveyor *surveyor, const Column *column, gboolean *previous);

gboolean is_own_column(const Surveyor *surveyor, const Column *column);
gboolean is_key_column(const Surveyor *surveyor, const Column *column);
void recognise_own_columns(Surveyor *surveyor);
void recognise_changed_at(Surveyor *surveyor);

/* survey_data.c */

/* The names with commas between them. It lives as long as the session. */
const char *column_names(const Surveyor *surveyor, const GPtrArray *columns);

/* Rows with a NULL in one of the columns do not count. The columns are looked up by their names. */
gboolean has_repeats(const Surveyor *surveyor, const Table *table, const GPtrArray *columns,
                     gboolean *repeats, GError **error);
gboolean has_nulls(const Surveyor *surveyor, const Table *table, const Column *column, gboolean *nulls,
                   GError **error);

/* Fills `versions` anew, by the own columns as they stand. */
gboolean sample_versions(Surveyor *surveyor, GError **error);

/* The source's keys and `changed_at`. */
GArray *sample_source(Surveyor *surveyor, GError **error);

/* survey_key.c */
gboolean find_key(Surveyor *surveyor, GStrv given, GError **error);
gboolean find_surrogate_key(Surveyor *surveyor, GError **error);

/* survey_validity.c */
gboolean read_validity(Surveyor *surveyor, GError **error);

/* survey_flags.c */
void read_flags(Surveyor *surveyor);
void read_version_number(Surveyor *surveyor);

/* survey_roles.c */
gboolean choose_changed_at(Surveyor *surveyor, GError **error);
void give_roles(Surveyor *surveyor);
