#include "config/sections.h"

#include "config/config.h"
#include "config/types.h"

static gboolean read_later(Reader *reader G_GNUC_UNUSED, const Field *field G_GNUC_UNUSED, const Node *node,
                           void *slot, GError **error G_GNUC_UNUSED)
{
    *(const Node **)slot = node;
    return TRUE;
}

static gboolean read_nested(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    return section_read(reader, field->section, node, slot, error);
}

static json_t *write_nested(const Field *field, const void *slot)
{
    return section_write(field->section, slot);
}

static gboolean read_source(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    *(Source **)slot = g_new0(Source, 1);
    return section_read(reader, field->section, node, *(Source **)slot, error);
}

static json_t *write_source(const Field *field, const void *slot)
{
    const Source *source = *(Source *const *)slot;
    return source ? section_write(field->section, source) : NULL;
}

static gboolean read_records(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    GPtrArray *records = *(GPtrArray **)slot = g_ptr_array_new_with_free_func(field->section->free);
    for (guint i = 0; i < node_item_count(node); i++) {
        g_ptr_array_add(records, g_malloc0(field->section->size));
        if (!section_read(reader, field->section, node_item(node, i), records->pdata[i], error))
            return FALSE;
    }
    return records->len || reader_error(reader, node, error, "%s cannot be an empty list", reader->keys->str);
}

static json_t *write_records(const Field *field, const void *slot)
{
    const GPtrArray *records = *(GPtrArray *const *)slot;
    json_t *array = records ? json_array() : NULL;
    for (guint i = 0; records && i < records->len; i++)
        json_array_append_new(array, section_write(field->section, records->pdata[i]));
    return array;
}

static const FieldType type_later = {read_later, NULL};
static const FieldType type_nested = {read_nested, write_nested};
static const FieldType type_source = {read_source, write_source};
static const FieldType type_records = {read_records, write_records};

#define FIELD(key_, type_, Record, member) .key = key_, .type = &type_, .offset = offsetof(Record, member)
/* For a value that fills several members of the record. */
#define WHOLE(key_, type_) .key = key_, .type = &type_
#define FIELDS(...)                                                                                          \
    .fields = (const Field[])                                                                                \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
        {                                                                                                    \
            .key = NULL                                                                                      \
        }                                                                                                    \
    }
#define CHOICES(...)                                                                                         \
    .choices = (const char *const[])                                                                         \
    {                                                                                                        \
        __VA_ARGS__, NULL                                                                                    \
    }

#define RECORD(Record, free_) .size = sizeof(Record), .free = (GDestroyNotify)free_

/* clang-format off */
static const Section time_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, TimeColumn, column), .flags = FIELD_REQUIRED},
    {FIELD("unit", type_choice, TimeColumn, unit), .least = UNIT_SECOND,
        CHOICES("second", "millisecond", "microsecond")},
)};

static const Section silence_section = {RECORD(Silence, silence_free), FIELDS(
    {FIELD("in", type_values, Silence, values), .flags = FIELD_REQUIRED | FIELD_NOT_NULL},
    {FIELD("columns", type_names, Silence, columns), .least = 1},
)};


static const Section deleted_when_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Source, deleted_when.column), .flags = FIELD_REQUIRED},
    {FIELD("in", type_literals, Source, deleted_when.values), .flags = FIELD_NOT_NULL, .least = 1},
)};

static const Section watermark_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Source, watermark.column), .flags = FIELD_REQUIRED},
    {WHOLE("overlap", type_overlap)},
)};

#define END_FIELDS(column_flags) FIELDS( \
    {FIELD("column", type_name, EndColumn, column), .flags = column_flags}, \
    {FIELD("open", type_moment, EndColumn, open), .flags = FIELD_MAY_BE_BLANK}, \
    {FIELD("inclusive", type_boolean, EndColumn, inclusive)}, \
)

static const Section ends_at_section = {.has_shorthand = TRUE, END_FIELDS(FIELD_REQUIRED)};
static const Section valid_to_section = {.has_shorthand = TRUE, END_FIELDS(0)};

#define ROW_FIELDS \
    {FIELD("table", type_table, Source, table)}, \
    {FIELD("query", type_sql, Source, query)}, \
    {FIELD("where", type_sql, Source, where)}, \
    {FIELD("compute", type_sql_pairs, Source, compute)}

static const Section source_section;

static const Section sources_section = {
    RECORD(Source, source_free), .has_shorthand = TRUE, .relative = &source_section, .relative_note = "fits only a job with one `source`", FIELDS(
    ROW_FIELDS,
    {FIELD("starts_at", type_name, Source, starts_at)},
    {FIELD("ends_at", type_nested, Source, ends_at), .section = &ends_at_section},
    {FIELD("required", type_boolean, Source, required)},
)};

static const Section source_section = {
    RECORD(Source, source_free), .has_shorthand = TRUE, .relative = &sources_section, .relative_note = "fits only an entry of `sources`", FIELDS(
    ROW_FIELDS,
    {FIELD("connection", type_connection, Source, connection)},
    {FIELD("mode", type_choice, Source, mode), CHOICES("changes", "snapshot")},
    {FIELD("changed_at", type_nested, Source, changed_at), .section = &time_section},
    {FIELD("order_by", type_names, Source, order_by)},
    {FIELD("sequence", type_names, Source, sequence), .least = 1},
    {FIELD("unchanged_when", type_records, Source, unchanged_when), .section = &silence_section},
    {WHOLE("deleted_when", type_nested), .section = &deleted_when_section},
    {FIELD("snapshot_at", type_nested, Source, snapshot_at), .section = &time_section},
    {FIELD("on_missing", type_choice, Source, on_missing), CHOICES("close", "keep")},
    {FIELD("scope", type_names, Source, scope)},
    {FIELD("max_deletes", type_limit, Source, max_deletes)},
    {FIELD("max_changes", type_limit, Source, max_changes)},
    {WHOLE("watermark", type_nested), .section = &watermark_section},
    {FIELD("after_load", type_choice, Source, after_load), CHOICES("keep", "delete")},
    {FIELD("ready_when", type_sql, Source, ready_when)},
)};

static const Section surrogate_key_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Target, surrogate_key.column)},
    {FIELD("sequence", type_name, Target, surrogate_key.sequence)},
)};

static const Section valid_from_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Target, valid_from.column)},
    {FIELD("first", type_moment, Target, valid_from.first)},
)};

static const Section current_flag_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Flag, column)},
    {FIELD("current", type_literal, Flag, yes), .flags = FIELD_NOT_NULL},
    {FIELD("expired", type_literal, Flag, no), .flags = FIELD_NOT_NULL},
)};

static const Section deleted_flag_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Flag, column), .flags = FIELD_REQUIRED},
    {FIELD("deleted", type_literal, Flag, yes), .flags = FIELD_NOT_NULL},
    {FIELD("live", type_literal, Flag, no), .flags = FIELD_NOT_NULL},
)};

static const Section inferred_flag_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("column", type_name, Flag, column), .flags = FIELD_REQUIRED},
    {FIELD("inferred", type_literal, Flag, yes), .flags = FIELD_NOT_NULL},
    {FIELD("known", type_literal, Flag, no), .flags = FIELD_NOT_NULL},
)};

static const Section unknown_section = {RECORD(Unknown, unknown_free), .has_shorthand = TRUE, FIELDS(
    {FIELD("surrogate_key", type_literal, Unknown, surrogate_key), .flags = FIELD_REQUIRED},
    {FIELD("values", type_value_pairs, Unknown, values)},
)};

static const Section fact_section = {RECORD(Fact, fact_free), FIELDS(
    {FIELD("table", type_table, Fact, table), .flags = FIELD_REQUIRED},
    {FIELD("surrogate_key", type_name, Fact, surrogate_key), .flags = FIELD_REQUIRED},
    {FIELD("key", type_names, Fact, key), .least = 1},
    {FIELD("at", type_name, Fact, at)},
    {FIELD("strict", type_boolean, Fact, strict)},
    {FIELD("infer", type_boolean, Fact, infer)},
)};

static const Section lone_column_section = {.has_shorthand = TRUE, FIELDS(
    {WHOLE("column", type_name), .flags = FIELD_REQUIRED},
)};

static const Section target_section = {.has_shorthand = TRUE, FIELDS(
    {FIELD("table", type_table, Target, table), .flags = FIELD_REQUIRED},
    {WHOLE("surrogate_key", type_nested), .section = &surrogate_key_section},
    {WHOLE("valid_from", type_nested), .section = &valid_from_section},
    {FIELD("valid_to", type_nested, Target, valid_to), .section = &valid_to_section},
    {FIELD("current_flag", type_nested, Target, current_flag), .section = &current_flag_section},
    {FIELD("deleted_flag", type_nested, Target, deleted_flag), .section = &deleted_flag_section},
    {FIELD("inferred_flag", type_nested, Target, inferred_flag), .section = &inferred_flag_section},
    {FIELD("version_number", type_nested, Target, version_number), .section = &lone_column_section},
    {FIELD("row_inserted_at", type_nested, Target, row_inserted_at), .section = &lone_column_section},
    {FIELD("row_updated_at", type_nested, Target, row_updated_at), .section = &lone_column_section},
    {FIELD("precision", type_choice, Target, precision), .least = PRECISION_DAY,
     CHOICES("day", "second", "millisecond", "microsecond")},
    {FIELD("new_columns", type_choice, Target, new_columns), CHOICES("fail", "add")},
    {FIELD("empty_versions", type_choice, Target, empty_versions), CHOICES("keep", "delete")},
    {FIELD("unknown", type_records, Target, unknown), .section = &unknown_section},
    {FIELD("renamed_from", type_table, Target, renamed_from)},
    {FIELD("renamed_columns", type_name_pairs, Target, renamed_columns)},
)};

static const Section schedule_section = {FIELDS(
    {WHOLE("poll", type_trigger), .least = SCHEDULE_POLL},
    {WHOLE("every", type_trigger), .least = SCHEDULE_EVERY},
    {WHOLE("cron", type_trigger), .least = SCHEDULE_CRON},
    {FIELD("timezone", type_zone, Schedule, timezone)},
)};

const Section job_section = {FIELDS(
    {FIELD("connection", type_connection, Job, connection)},
    {FIELD("source", type_source, Job, source), .section = &source_section},
    {FIELD("sources", type_records, Job, sources), .section = &sources_section},
    {FIELD("feeds", type_records, Job, feeds), .section = &source_section},
    {FIELD("target", type_nested, Job, target), .section = &target_section, .flags = FIELD_REQUIRED},
    {FIELD("key", type_names, Job, key), .flags = FIELD_REQUIRED, .least = 1},
    {FIELD("track", type_names, Job, track)},
    {FIELD("overwrite", type_names, Job, overwrite)},
    {FIELD("overwrite_current", type_names, Job, overwrite_current)},
    {FIELD("fixed", type_names, Job, fixed)},
    {FIELD("carry", type_names, Job, carry)},
    {FIELD("ignore", type_names, Job, ignore)},
    {FIELD("inherit", type_names, Job, inherit)},
    {FIELD("previous", type_name_pairs, Job, previous)},
    {FIELD("latest", type_name_pairs, Job, latest)},
    {FIELD("facts", type_records, Job, facts), .section = &fact_section},
    {FIELD("personal", type_names, Job, personal)},
    {FIELD("erased_as", type_value_pairs, Job, erased_as)},
    {FIELD("on_bad_row", type_choice, Job, on_bad_row), CHOICES("fail", "reject")},
    {FIELD("max_rejects", type_limit, Job, max_rejects)},
    {FIELD("max_changes", type_limit, Job, max_changes)},
    {FIELD("max_future", type_duration, Job, max_future), .flags = FIELD_MAY_BE_ENDLESS},
    {FIELD("late_window", type_duration, Job, late_window), .flags = FIELD_MAY_BE_ENDLESS},
    {FIELD("apply", type_choice, Job, apply), CHOICES("update_insert", "merge", "rebuild")},
    {FIELD("batch_rows", type_integer, Job, batch_rows), .least = 1, .most = G_MAXINT32},
    {FIELD("timezone", type_zone, Job, timezone)},
    {FIELD("timeout", type_duration, Job, timeout), .flags = FIELD_MAY_BE_ENDLESS,
     .least = G_TIME_SPAN_MILLISECOND},
    {FIELD("lock_timeout", type_duration, Job, lock_timeout)},
    {FIELD("retention", type_duration, Job, retention)},
    {FIELD("schedule", type_nested, Job, schedule), .section = &schedule_section},
    {FIELD("depends_on", type_names, Job, depends_on)},
    {FIELD("renamed_from", type_name, Job, renamed_from)},
    {FIELD("on_change", type_command, Job, on_change), .least = 1},
    {FIELD("on_failure", type_command, Job, on_failure), .least = 1},
)};

const Section connection_section = {FIELDS(
    {FIELD("odbc", type_odbc, Connection, odbc), .flags = FIELD_REQUIRED},
    {FIELD("password_file", type_path, Connection, password_file)},
    {FIELD("dialect", type_name, Connection, dialect)},
    {FIELD("dialect_dir", type_path, Connection, dialect_dir)},
    {FIELD("state_schema", type_name, Connection, state_schema)},
)};

const Section service_section = {FIELDS(
    {FIELD("socket", type_path, ServiceSettings, socket)},
    {FIELD("workers", type_integer, ServiceSettings, workers), .least = 1, .most = 1000},
    {FIELD("metrics_file", type_path, ServiceSettings, metrics_file)},
    {FIELD("stop_timeout", type_duration, ServiceSettings, stop_timeout)},
)};

const Section file_section = {.has_free_keys = TRUE, FIELDS(
    {FIELD("version", type_later, FileParts, version)},
    {FIELD("include", type_later, FileParts, include), .flags = FIELD_MAY_BE_BLANK},
    {FIELD("vars", type_later, FileParts, vars), .flags = FIELD_MAY_BE_BLANK},
    {FIELD("connections", type_later, FileParts, connections), .section = &connection_section,
     .flags = FIELD_MAY_BE_BLANK},
    {FIELD("jobs", type_later, FileParts, jobs), .section = &job_section, .flags = FIELD_MAY_BE_BLANK},
    {FIELD("service", type_later, FileParts, service), .section = &service_section, .flags = FIELD_MAY_BE_BLANK},
)};

/* clang-format on */
