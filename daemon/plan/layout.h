/* A job matched to its tables: which column plays which part. */
#pragma once

#include "model/job.h"
#include "sqlgen/writer.h"
#include "timeline/timeline.h"

/* One source. Its describer fills in the first four members, and the layout the rest. */
typedef struct {
    const Source *source;
    Table *table; /* NULL for a query; only its name is filled in */
    Table *base;  /* the columns before `compute` */
    Table *shape; /* and after */
    guint part;
    const Column *time; /* changed_at or starts_at */
    const Column *end;
    const Column *snapshot_at;
    const Column *watermark;
    const Column *deleted_when;
    GPtrArray *order; /* of Column: order_by, then the watermark */
} Input;

/* A column of the target that holds the users' data. */
typedef struct Field {
    Role role;
    const Column *column;
    guint part; /* the input that it comes from */
    const struct Field *follows;
    guint group;
    gboolean in_scope;
    gboolean absent; /* the table does not have it yet */
    gboolean fills;  /* see Group */
    Micros fill_until;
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

typedef struct {
    const Job *job;
    Writer *writer;
    Table *target;     /* as it will be, if it does not exist or lacks columns */
    GPtrArray *inputs; /* of Input; empty when only the target matters */
    GPtrArray *fields; /* of Field, the key first */
    guint key_count;
    GArray *groups; /* of Group */
    Feed feed;
    gboolean plain;

    /* The target's own columns; NULL where it has none. */
    const Column *surrogate_key, *valid_from, *valid_to, *version_number, *inserted_at, *updated_at;
    FlagColumn current, deleted;
    Surrogate surrogate;
    const char *sequence; /* SQL */
    GTimeSpan tick;
    gboolean shifts_zone; /* the engine does not know the job's time zone, and its session is in UTC */
    gboolean in_utc;      /* times are instants, not readings of the job's wall clock */
} Layout;

#define FIELD_AT(layout, i) ((Field *)(layout)->fields->pdata[i])
#define INPUT_AT(layout, i) ((Input *)(layout)->inputs->pdata[i])

void input_free(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_free)

/* Takes the target and the inputs. Without inputs, which may be NULL, the only fields are the key's. */
Layout *layout_new(const Job *job, Writer *writer, Table *target, GPtrArray *inputs, GError **error);
void layout_free(Layout *layout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Layout, layout_free)

Field *layout_add_field(Layout *layout, Role role, const Column *column);
Field *layout_field_of(const Layout *layout, const Column *column);
gboolean layout_is_own(const Layout *layout, const Column *column);

/* Sorts the fields into groups; to be called again when one starts to fill. */
void layout_group_fields(Layout *layout);

/* The column that the field is loaded from in that input, or NULL. */
const Column *layout_source_of(const Input *input, const Field *field);

/* Whether the field's values come from a source, and not from other versions. */
gboolean field_is_loaded(const Field *field);

/* The field of that role, if the job has any. */
const Field *layout_any_field(const Layout *layout, Role role);

/* The time in the terms of the target's columns: in UTC or on the job's wall clock. */
Micros layout_time(const Layout *layout, Moment moment);

/* A value from the job file as a literal for the column; NULL if it cannot hold it. */
const char *literal_for(Writer *writer, const Column *column, const char *value);

/* The least step between two values of a column of times. */
GTimeSpan tick_of_column(const Writer *writer, const Column *column);

/* A column that the setting names, or an error that says so. `table_name` is for that error. */
const Column *find_named_column(const Table *table, const char *table_name, const char *setting,
                                const char *name, GError **error);

/* For messages: the table's name, or "the query". */
const char *input_name(const Input *input);

/* The stages of layout_new. */
gboolean bind_input(Writer *writer, Input *input, GError **error);
gboolean bind_own_columns(Layout *layout, GError **error);
gboolean bind_fields(Layout *layout, GError **error);
gboolean check_fit(const Layout *layout, GError **error);

/* What may fail a later run, or slow it: sentences. */
GPtrArray *layout_warnings(const Layout *layout);
