/* A job matched to its tables: which column plays which part. Once built, a layout never changes. */
#pragma once

#include "layout/input.h"
#include "model/change.h"

/* A column of the target that holds the users' data. */
typedef struct Field {
    Role role;
    const Column *column;
    guint part;            /* the first input that it comes from */
    GPtrArray *inputs;     /* all that do */
    const Column *silence; /* its note, if a row may say nothing of it */
    const struct Field *follows;
    gboolean in_scope;
    gboolean absent; /* the table does not have it yet */
} Field;

/* The first three sort a key's rows of equal time. */
typedef enum { NOTE_SECOND_PASS, NOTE_FEED, NOTE_ORDER, NOTE_SILENCE, NOTE_INFERRED } NoteKind;

/* A column that work tables and remembered rows have beside the fields. */
typedef struct {
    NoteKind kind;
    const Column *column;
    const Input *input; /* of an order: whose it is, and its column there */
    const Column *source;
    const Field *field; /* of a silence */
} Note;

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

/* One of the job's `facts`, with its columns. */
typedef struct {
    const Fact *fact;
    const Table *table;
    const Column *pointer, *at;
    GPtrArray *key; /* of Column, or NULL */
} FactTable;

/* The copies of the source that a run makes: as it is, and in the target's types. */
typedef struct {
    gboolean raw, converted;
} Copies;

typedef struct {
    const Job *job;
    Writer *writer;          /* knows the placeholders for this job, such as {target} and {key} */
    Table *target;           /* as it will be, if it does not exist or lacks columns */
    const Table *home;       /* the schema of scdd's tables, and the name under which they know the target */
    const GPtrArray *inputs; /* of Input; empty when only the target matters */
    GPtrArray *fields;       /* of Field, the key first */
    guint key_count;
    Feed feed;
    gboolean plain; /* one row a key */
    Copies copies;
    gboolean partial;          /* a row may say nothing of some fields */
    GArray *notes;             /* of Note */
    guint order_count;         /* so many of them sort */
    const Column *second_pass; /* that note's, if times can be in a repeated hour's second pass */
    const Table *erased;       /* see erased.h; NULL if no key ever was */

    /* The target's own columns; NULL where it has none. */
    const Column *surrogate_key, *valid_from, *valid_to, *version_number, *inserted_at, *updated_at;
    FlagColumn current, deleted, inferred;
    Surrogate surrogate;
    const char *sequence; /* SQL */

    GArray *facts; /* of FactTable */
    const char *unknown,
        *unknowns; /* the surrogate key of the unknown member, and those of all such rows; SQL or NULL */
    GTimeSpan tick;
    gboolean shifts_zone;    /* the engine does not know the job's time zone, and its session is in UTC */
    gboolean in_utc;         /* times are instants, not readings of the job's wall clock */
    Micros run_at, run_tick; /* the run's time, uncut and cut; see layout_at */
    Micros until;            /* a snapshot that is backfilled holds up to this tick; else MICROS_MAX */
} Layout;

#define FIELD_AT(layout, i) ((Field *)(layout)->fields->pdata[i])
#define NOTE_AT(layout, i) (&g_array_index((layout)->notes, Note, i))
#define FACT_AT(layout, i) (&g_array_index((layout)->facts, FactTable, i))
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
/* Whether rows carry more than a version can show of them: an order, or what they are silent on. */
gboolean layout_is_ordered(const Layout *layout);
/* The column that the job shares with another job of its target, and that job's name; or NULL. */
const Pair *layout_shared_column(const Layout *layout);
/* Not if they would leave out statements that the user has written. */
gboolean takes_shortcuts(const Layout *layout);
gboolean layout_is_sequenced(const Layout *layout);
gboolean layout_has_deletes(const Layout *layout);
