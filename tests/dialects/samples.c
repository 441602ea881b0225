#include "dialects/samples.h"

#include "unit/unit.h"

const char sample_jobs[] =
    "connections: {dw: {odbc: DSN=dw}}\n"
    "jobs:\n"
    "  changes:\n"
    "    source: {table: stg, changed_at: changed, order_by: amount, after_load: delete, where: id > 0,\n"
    "             deleted_when: {column: op, in: [D]}, watermark: {column: seen, overlap: 5m}}\n"
    "    target: {table: fresh, version_number: version, deleted_flag: is_deleted, row_updated_at: updated}\n"
    "    key: id\n"
    "    on_bad_row: reject\n"
    "    late_window: 90d\n"
    "  snapshot:\n"
    "    source: {query: SELECT * FROM stg, mode: snapshot, snapshot_at: seen, scope: city}\n"
    "    target:\n"
    "      table: kept\n"
    "      surrogate_key: {column: scd_id, sequence: numbers}\n"
    "      valid_from: {column: valid_from, first: 1900-01-01}\n"
    "      valid_to: {column: valid_to, open: 9999-12-31, inclusive: true}\n"
    "      precision: second\n"
    "    key: [id, op]\n"
    "    track: [city, amount, photo]\n"
    "    overwrite: ratio\n"
    "    previous: {city_before: city}\n"
    "  merged: {source: {table: stg, changed_at: changed}, target: fresh_merged, key: id, apply: merge}\n"
    "  rebuilt: {source: stg, target: kept_by_identity, key: id, track: city, apply: rebuild}\n"
    "  counted: {source: stg, target: kept_and_merged, key: id, track: city, apply: merge}\n"
    "  marked: {source: {table: stg, watermark: seen}, target: fresh_marked, key: id, on_bad_row: reject, "
    "max_rejects: 0}\n"
    "  local: {source: {table: stg, changed_at: seen}, target: {table: kept, version_number: nth, "
    "empty_versions: delete}, key: id, track: city, timezone: Europe/Oslo}\n"
    "  worded: {source: {table: stg, changed_at: op}, target: fresh_worded, key: id, timezone: "
    "Europe/Oslo}\n"
    "  daily:\n"
    "    source: {table: stg, changed_at: changed}\n"
    "    target: {table: kept_by_identity, precision: day}\n"
    "    key: id\n"
    "    track: [city, essay]\n"
    "  by_uuid: {source: stg, target: {table: kept_by_uuid, surrogate_key: op}, key: id, track: [city]}\n"
    "  overwritten: {source: stg, target: fresh_and_plain, key: id, track: []}\n"
    "  fed:\n"
    "    feeds: [{table: stg, changed_at: changed, unchanged_when: {in: [~, '?']}}, {table: stg, changed_at: "
    "seen}]\n"
    "    target: fresh_fed\n"
    "    key: id\n"
    "  numbered: {source: {table: stg, sequence: amount, changed_at: {column: ratio, unit: second}}, target: "
    "fresh_numbered, key: id}\n"
    "  star:\n"
    "    source: {table: stg, changed_at: changed}\n"
    "    target: {table: fresh_star, valid_from: {first: 1900-01-01}, unknown: -1, inferred_flag: guessed, "
    "empty_versions: delete}\n"
    "    key: id\n"
    "    facts: [{table: stg, surrogate_key: sk, key: id, at: seen, infer: true}, {table: stg, "
    "surrogate_key: other_sk}]\n"
    "  intervals:\n"
    "    sources: [{table: stg, starts_at: changed, ends_at: {column: seen, inclusive: true}}]\n"
    "    target: fresh_from_intervals\n"
    "    key: id\n";

typedef enum { WHOLE, WORD, SHORT_WORD, MONEY, REAL, BYTES, ESSAY, TIME, INSTANT, TRUTH, TYPES } Type;

static const char *spell(const Writer *writer, Type type)
{
    static const struct {
        const char *dialect, *types[TYPES];
    } spellings[] = {
        {"sqlserver",
         {"bigint", "nvarchar(80)", "varchar(40)", "money", "float", "varbinary(max)", "nvarchar(max)",
          "datetime2(7)", "datetimeoffset(7)", "bit"}},
        {"oracle",
         {"NUMBER(19,0)", "VARCHAR(80 CHAR)", "VARCHAR2(40 BYTE)", "NUMBER(12,2)", "BINARY_DOUBLE",
          "RAW(200)", "CLOB", "TIMESTAMP(9)", "TIMESTAMP(6) WITH TIME ZONE", "NUMBER(1,0)"}},
        {"snowflake",
         {"NUMBER(38,0)", "VARCHAR(80)", "VARCHAR(40)", "NUMBER(12,2)", "FLOAT", "BINARY(200)", "VARIANT",
          "TIMESTAMP_NTZ(9)", "TIMESTAMP_TZ(9)", "BOOLEAN"}},
        {NULL,
         {"bigint", "varchar(80)", "varchar(40)", "decimal(12,2)", "float", "varbinary(200)", "text",
          "timestamp(6)", "timestamp(3)", "boolean"}},
    };
    size_t i = 0;
    while (spellings[i].dialect && !g_str_equal(spellings[i].dialect, dialect_name(writer_dialect(writer))))
        i++;
    return spellings[i].types[type];
}

static Column *add(const Writer *writer, Table *table, const char *name, Type type)
{
    Column *column = table_add_column(table, name, spell(writer, type));
    dialect_read_type(writer_dialect(writer), column);
    return column;
}

static Table *with_users_columns(const Writer *writer, const char *name, Type city)
{
    static const struct {
        const char *name;
        Type type;
    } columns[] = {{"id", WHOLE},   {"op", SHORT_WORD}, {"amount", MONEY},
                   {"ratio", REAL}, {"photo", BYTES},   {"essay", ESSAY}};
    Table *table = table_new("dw", name);
    table->exists = TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++)
        add(writer, table, columns[i].name, columns[i].type);
    add(writer, table, "city", city);
    return table;
}

static Table *staging(const Writer *writer)
{
    Table *table = with_users_columns(writer, "stg", WORD);
    add(writer, table, "changed", TIME);
    add(writer, table, "seen", INSTANT);
    return table;
}

static Table *target(const Writer *writer, const char *name)
{
    if (g_str_has_prefix(name, "fresh"))
        return table_new("dw", name);
    Table *table = with_users_columns(writer, name, SHORT_WORD);
    gboolean by_identity = g_str_has_suffix(name, "identity");
    add(writer, table, "scd_id", WHOLE)->fills_itself = by_identity;
    table_add_to_index(table, "by_id", INDEX_UNIQUE, "scd_id");
    add(writer, table, "nth", WHOLE);
    if (g_str_equal(name, "kept"))
        table_add_to_index(table, "by_number", INDEX_UNIQUE, "nth");
    add(writer, table, "city_before", SHORT_WORD);
    add(writer, table, "valid_from", by_identity ? INSTANT : TIME);
    add(writer, table, "valid_to", by_identity ? INSTANT : TIME);
    add(writer, table, "is_current", TRUTH);
    return table;
}

const Layout *sample_layout(const Job *job, Writer *writer)
{
    GPtrArray *inputs = writer_own(writer, g_ptr_array_new(), g_ptr_array_unref);
    g_autoptr(GPtrArray) facts = job->facts ? g_ptr_array_new() : NULL;
    for (guint i = 0; job_source_at(job, i); i++) {
        Input input = {.source = job_source_at(job, i), .part = i, .feed = feed_name(writer, job, i)};
        input.table = input.source->table ? writer_own(writer, table_new("dw", "stg"), table_free) : NULL;
        input.base = input.shape = writer_own(writer, staging(writer), table_free);
        assert_true(bind_input(writer, &input, NULL));
        g_ptr_array_add(inputs, writer_copy(writer, &input));
    }
    for (guint i = 0; facts && i < job->facts->len; i++) {
        Table *sale = writer_own(writer, staging(writer), table_free);
        add(writer, sale, "sk", WHOLE);
        add(writer, sale, "other_sk", WHOLE);
        g_ptr_array_add(facts, sale);
    }
    const char *sequence = job->target.surrogate_key.sequence;
    g_autoptr(Table) table = target(writer, job->target.table);
    g_autoptr(GError) error = NULL;
    const Layout *layout = layout_new(
        job, writer,
        &(Catalog){table, inputs, sequence ? sql_member(writer, sql_name(writer, "dw"), sequence) : NULL,
                   FALSE, NULL, NULL, facts},
        &error);
    if (!layout) {
        fail_msg("job %s: %s", job->name, error->message);
        abort();
    }
    return layout;
}
