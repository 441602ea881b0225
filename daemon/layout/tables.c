#include "layout/tables.h"

#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/erased.h"
#include "layout/keys.h"
#include "layout/notes.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "sqlgen/list.h"

#include <string.h>

const char *work_name(Work work)
{
    static const char *const names[] = {"raw",     "staged",    "repeats",  "scope",    "present",
                                        "rows",    "hard",      "keys",     "events",   "edits",
                                        "patches", "changes",   "numbers",  "rejected", "copy",
                                        "noted",   "fact_keys", "versions", "spans",    "moments"};
    return names[work];
}

char *own_table_name(const char *purpose, const Table *target)
{
    enum { LONGEST = 32 };
    g_autofree char *tame = g_strcanon(g_ascii_strdown(target->name, -1), G_CSET_a_2_z G_CSET_DIGITS, '_');
    if (g_str_equal(tame, target->name) && strlen(tame) <= LONGEST)
        return g_strdup_printf("scdd_%s_%s", purpose, tame);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, target->name, -1);
    return g_strdup_printf("scdd_%s_%.*s_%.8s", purpose, LONGEST, tame, digest);
}

const char *own_table(const Layout *layout, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, layout->home);
    g_autoptr(Table) table = table_new(layout->home->schema, name);
    return sql_table(layout->writer, table);
}

gboolean uses_work(const Layout *layout, Work work)
{
    const Job *job = layout->job;
    gboolean loads = layout->inputs->len > 0;
    switch (work) {
    case WORK_RAW:
        /* A value that the target's type refuses is sought there too. */
        return loads
            && (layout->copies.raw
                || ((layout->copies.converted || job->sources)
                    && dialect_can(writer_dialect(layout->writer), "temporary_tables")));
    case WORK_STAGED:
        return layout->copies.converted;
    case WORK_REPEATS:
        return loads && !job->sources;
    case WORK_SCOPE:
        return loads && job->source && job->source->scope;
    case WORK_PRESENT:
        return loads && layout->feed == FEED_SNAPSHOT && sql_has(layout->writer, "list_present_keys");
    case WORK_REJECTS:
        return loads && job->on_bad_row == ON_BAD_ROW_REJECT;
    case WORK_MOMENTS:
        return layout->facts->len && dialect_can(writer_dialect(layout->writer), "has_windows");
    default:
        return work < WORK_NOTED || layout->facts->len;
    }
}

gboolean remembers_rows(const Layout *layout)
{
    gboolean hides_values = layout_any_field(layout, ROLE_CARRY) || layout_any_field(layout, ROLE_FIXED)
        || (layout->plain && layout_has_deletes(layout));
    return layout->feed == FEED_DATED || first_start(layout) != MICROS_MAX || layout_is_sequenced(layout)
        || (layout->partial && hides_values);
}

gboolean removes_rows(const Layout *layout)
{
    return layout->plain || layout->job->target.empty_versions == EMPTY_VERSIONS_DELETE;
}

GPtrArray *journalled_columns(const Layout *layout)
{
    GPtrArray *columns = writer_own(layout->writer, g_ptr_array_new(), g_ptr_array_unref);
    for (guint i = 0; i < layout->target->columns->len; i++) {
        Column *column = table_column_at(layout->target, i);
        gboolean written =
            layout_is_own(layout, column) || layout_field_of(layout, column) || column->updates_itself;
        /* A row that is removed must come back whole. */
        if (written || (removes_rows(layout) && !column->generated))
            g_ptr_array_add(columns, column);
    }
    return columns;
}

static void add_copy_of(Table *table, char prefix, const Column *column)
{
    g_autofree char *name = work_column_name(prefix, column->name);
    if (!table_column(table, name))
        table_add_like(table, name, column);
}

static gboolean is_among(const char *purpose, const char *const *purposes)
{
    return g_strv_contains(purposes, purpose);
}

static void design_raw(const Layout *layout, Table *table)
{
    for (guint part = 0; part < layout->inputs->len; part++) {
        const Table *shape = INPUT_AT(layout, part)->shape;
        for (guint i = 0; i < shape->columns->len; i++) {
            g_autofree char *name = raw_column_name(INPUT_AT(layout, part), table_column_at(shape, i));
            table_add_like(table, name, table_column_at(shape, i));
        }
        if (INPUT_AT(layout, part)->remote && !table_column(table, "scdd_fault")) {
            table_add_column(table, "scdd_fault", sql_word(layout->writer, "integer_type"));
            table_add_column(table, "scdd_unfit", sql_word(layout->writer, "long_text_type"));
        }
    }
}

static void design_journal(const Layout *layout, Table *table)
{
    const GPtrArray *columns = journalled_columns(layout);
    for (guint i = 0; i < columns->len; i++)
        add_copy_of(table, 'c', columns->pdata[i]);
    if (layout->valid_from)
        add_copy_of(table, 'a', layout->valid_from);
    if (layout->valid_to)
        add_copy_of(table, 'a', layout->valid_to);
}

static void design_erasures(const Layout *layout, Table *table)
{
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        const char *mark = erased_mark(layout->writer, column);
        if (!is_personal(layout, column) && !(layout->erased && table_find(layout->erased, mark, NULL)))
            continue;
        design_column(layout->writer, table, mark, sql_word(layout->writer, "small_integer_type"));
        add_copy_of(table, 'b', column);
    }
}

static const char *statement_for(const char *purpose)
{
    if (is_among(purpose, (const char *[]){"staged", "events", "changes", NULL}))
        return "rows";
    if (is_among(purpose, (const char *[]){"noted", "fact_keys", "versions", "spans", NULL}))
        return "spans";
    return is_among(purpose, (const char *[]){"hard", "repeats", "present", NULL}) ? "keys" : purpose;
}

Table *design_table(const Layout *layout, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, layout->home);
    Table *table = writer_own(layout->writer, table_new(layout->home->schema, name), table_free);
    const char *shape = statement_for(purpose);
    gboolean has_values = g_str_equal(shape, "rows") || g_str_equal(shape, "memory");
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (g_str_equal(shape, "rows") || (has_values && field_is_loaded(field))
            || (is_among(shape, (const char *[]){"keys", "marks", "spans", "moments", "erased", NULL})
                && field->role == ROLE_KEY)
            || (g_str_equal(shape, "scope") && field->in_scope))
            add_copy_of(table, 'c', field->column);
    }
    for (guint i = 0; has_values && i < layout->notes->len; i++)
        add_copy_of(table, 'o', NOTE_AT(layout, i)->column);
    for (guint i = 0; g_str_equal(shape, "copy") && i < layout->target->columns->len; i++)
        add_copy_of(table, 'c', table_column_at(layout->target, i));
    if (g_str_equal(shape, "raw"))
        design_raw(layout, table);
    if (g_str_equal(shape, "undo"))
        design_journal(layout, table);
    if (g_str_equal(shape, "erased"))
        design_erasures(layout, table);
    return table;
}

static const char *define_column(Writer *writer, const Column *column)
{
    return sql_piece(writer, "column", sql_name(writer, column->name), column_type(writer, column));
}

/* Some engines index only the start of a long value, and of all the key's values together only so much. */
static gint64 prefix_needed(const Layout *layout, const Column *column)
{
    const char *longest = dialect_fact(writer_dialect(layout->writer), "longest_index");
    gint64 rows = longest ? g_ascii_strtoll(longest, NULL, 10) / MAX(layout->key_count, 1) : 0;
    gboolean is_long = column->length > rows || column_is_large_object(column);
    return rows && (kind_is_text(column->kind) || column->kind == KIND_BINARY) && is_long
        ? MIN(rows, column->length)
        : 0;
}

static const char *index_key(const Layout *layout, gboolean of_target, gboolean *shortened)
{
    Writer *writer = layout->writer;
    SqlList columns = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        const char *name = of_target ? sql_name(writer, column->name) : work_column(writer, NULL, column);
        gint64 prefix = prefix_needed(layout, column);
        sql_add(columns, prefix ? sql_piece(writer, "index_prefix", name, sql_number(writer, prefix)) : name);
        if (prefix && shortened)
            *shortened = TRUE;
    }
    return sql_commas(columns);
}

static const char *memory_index(const Layout *layout, const char *key)
{
    const Column *order = indexed_order(layout);
    SqlList columns = sql_list(layout->writer);
    sql_add(columns, sql_piece(layout->writer, "memory_index", key));
    sql_add(columns, order ? order_column(layout->writer, NULL, order) : NULL);
    return sql_commas(columns);
}

/* What a table is searched by, where the engine will not hash it. */
static const char *index_for(const Layout *layout, const char *purpose)
{
    gboolean long_keys = FALSE;
    const char *key = index_key(layout, FALSE, &long_keys);
    const Source *source = layout->job->source;
    if (g_str_equal(purpose, "memory"))
        return memory_index(layout, key);
    if (is_among(purpose, (const char *[]){"spans", "moments", NULL}))
        return sql_piece(layout->writer, sql_format(layout->writer, "%s_index", purpose), key);
    if (is_among(purpose, (const char *[]){"marks", "erased", "present", "fact_keys", "versions", NULL}))
        return key;
    for (guint i = 0; g_str_equal(purpose, "raw") && job_source_at(layout->job, i); i++)
        if (job_source_at(layout->job, i)->after_load == AFTER_LOAD_DELETE)
            return "address";
    if (g_str_equal(purpose, "staged") && source && source->snapshot_at.column)
        return sql_piece(layout->writer, "snapshots_index", key);
    gboolean hashes = dialect_can(writer_dialect(layout->writer), "hashes_joins") && !long_keys;
    return !hashes
            && is_among(purpose, (const char *[]){"staged", "repeats", "rows", "keys", "changes", NULL})
        ? key
        : NULL;
}

/* Such a table is filled by one statement that need not roll back, and is then only read whole. */
static gboolean is_plain_copy(const Layout *layout, const char *purpose)
{
    return g_str_equal(purpose, "staged") && copy_converts_nothing(layout) && !index_for(layout, purpose)
        && !dialect_forbids_shortcuts(writer_dialect(layout->writer));
}

Statement *create_own_table(const Layout *layout, const char *purpose)
{
    return create_designed_table(layout, purpose, design_table(layout, purpose));
}

Statement *create_designed_table(const Layout *layout, const char *purpose, const Table *table)
{
    Writer *writer = layout->writer;
    SqlList columns = sql_list(writer);
    for (guint i = 0; i < table->columns->len; i++)
        sql_add(columns, define_column(writer, table_column_at(table, i)));
    const char *index = index_for(layout, purpose);
    gboolean inline_index = dialect_piece(writer_dialect(writer), "inline_index") != NULL;
    if (index && inline_index)
        sql_add(columns, sql_piece(writer, "inline_index", index));
    const char *name = writer_value(writer, purpose);
    const char *numbering =
        sql_word(writer, g_str_equal(purpose, "changes") ? "given_number" : "work_serial");
    Statement *create =
        sql_statement(writer, sql_format(writer, "create_%s", statement_for(purpose)), "table", name,
                      "numbering", numbering, "definitions", sql_more(columns));
    if (is_plain_copy(layout, purpose) && sql_has(writer, "create_plain_copy"))
        return sql_statement(writer, "create_plain_copy", "table", name, "definitions", sql_more(columns),
                             "usual", sql_inline(writer, create));
    if (index && !inline_index)
        statement_append(create,
                         sql_statement(writer, "create_index", "table", name, "index",
                                       sql_name(writer, sql_format(writer, "%s_ix", table->name)), "indexed",
                                       index));
    return create;
}

Statement *index_target(const Layout *layout, const char *index_prefix)
{
    Writer *writer = layout->writer;
    const char *by_key = sql_name(writer, sql_format(writer, "%s_key", index_prefix));
    const char *key = index_key(layout, TRUE, NULL);
    if (layout->plain)
        return sql_statement(writer, "create_index", "table", writer_value(writer, "target"), "index", by_key,
                             "indexed", key);
    return sql_statement(writer, "index_target", "by_key", by_key, "by_end",
                         sql_name(writer, sql_format(writer, "%s_current", index_prefix)), "indexed", key,
                         "from", target_column(layout, NULL, layout->valid_from), "to",
                         target_column(layout, NULL, layout->valid_to), "is_open",
                         version_is_open(layout, NULL));
}

Statement *create_target(const Layout *layout, const char *index_prefix)
{
    Writer *writer = layout->writer;
    SqlList columns = sql_list(writer);
    const char *numbering =
        sql_word(writer, layout->surrogate == SURROGATE_SEQUENCE ? "given_surrogate" : "surrogate_serial");
    sql_add(columns, sql_piece(writer, "column", sql_name(writer, layout->surrogate_key->name), numbering));
    for (guint i = 0; i < layout->fields->len; i++)
        sql_add(columns, define_column(writer, FIELD_AT(layout, i)->column));
    for (guint i = 0; i < layout->target->columns->len; i++) {
        const Column *column = table_column_at(layout->target, i);
        if (layout_is_own(layout, column) && column != layout->surrogate_key)
            sql_add(columns, define_column(writer, column));
    }
    Statement *create = sql_statement(writer, "create_target", "definitions", sql_join(columns, ",\n    "));
    return statement_append(create, index_target(layout, index_prefix));
}

static Statement *on_column(Writer *writer, const char *name, const Table *table, const Column *column)
{
    return sql_statement(writer, name, "table", sql_table(writer, table), "name",
                         sql_name(writer, column->name), "type", column_type(writer, column), "bare_type",
                         column->type);
}

Statement *add_column(Writer *writer, const Table *table, const Column *column)
{
    return on_column(writer, "add_column", table, column);
}

Statement *alter_own_column(const Layout *layout, const char *purpose, const Table *found,
                            const Column *column)
{
    Writer *writer = layout->writer;
    const char *wanted = index_for(layout, purpose), *reindex = "";
    for (guint i = 0; wanted && i < found->indexes->len; i++) {
        const Index *index = found->indexes->pdata[i];
        if (dialect_piece(writer_dialect(writer), "reindexing") && index_has(index, column))
            reindex = sql_piece(writer, "reindexing", sql_name(writer, index->name), wanted);
    }
    return on_column(layout_with(layout, "reindex", reindex)->writer, "alter_column", found, column);
}

Statement *widen_column(Writer *writer, const Table *table, Column *column, const Column *like)
{
    g_free(column->type);
    column->type = g_strdup(like->type);
    dialect_read_type(writer_dialect(writer), column);
    const char *initial = column->initial && !column->fills_itself
        ? sql_piece(writer, "with_default", sql_text(writer, column->initial))
        : "";
    return sql_statement(writer, "widen_column", "table", sql_table(writer, table), "name",
                         sql_name(writer, column->name), "type", column_type(writer, column), "required",
                         column->required ? sql_word(writer, "required") : "", "default", initial);
}

const char *index_of_current(const Layout *layout)
{
    const Column *end = layout->valid_to;
    if (!end || !kind_is_time(end->kind) || !dialect_piece(writer_dialect(layout->writer), "range_hint"))
        return NULL;
    for (guint i = 0; i < layout->target->indexes->len; i++) {
        const Index *index = layout->target->indexes->pdata[i];
        gboolean fits = g_pattern_match_simple("ix_*_current", index->name)
            && index->columns->len == layout->key_count + 1
            && g_str_equal(index->columns->pdata[0], end->name);
        for (guint j = 0; fits && j < layout->key_count; j++)
            fits = index_has(index, FIELD_AT(layout, j)->column);
        if (fits)
            return index->name;
    }
    return NULL;
}

const char *index_to_scan(const Layout *layout)
{
    return dialect_piece(writer_dialect(layout->writer), "as_range") ? index_of_current(layout) : NULL;
}

static void add_name(Writer *writer, GPtrArray *names, char *own, const char *users)
{
    g_ptr_array_add(names, writer_copy(writer, (&(Pair){writer_own(writer, own, g_free), (char *)users})));
}

const GPtrArray *users_names(const Layout *layout)
{
    Writer *writer = layout->writer;
    GPtrArray *names = writer_own(writer, g_ptr_array_new(), g_ptr_array_unref);
    for (Work work = 0; work < WORK_TABLES; work++) {
        const char *users = work == WORK_RAW && layout->job->source && layout->inputs->len
            ? input_name(INPUT_AT(layout, 0))
            : layout->target->name;
        add_name(writer, names, own_table_name(work_name(work), layout->home), users);
        add_name(writer, names, g_strconcat("scdd_", work_name(work), NULL), users);
    }
    for (guint i = 0; i < layout->target->columns->len; i++)
        add_name(writer, names, work_column_name('c', table_column_at(layout->target, i)->name),
                 table_column_at(layout->target, i)->name);
    for (guint part = 0; part < layout->inputs->len; part++) {
        const Input *input = INPUT_AT(layout, part);
        for (guint i = 0; i < input->shape->columns->len; i++) {
            const Column *column = table_column_at(input->shape, i);
            add_name(writer, names, raw_column_name(input, column), column->name);
            add_name(writer, names, work_column_name('o', column->name), column->name);
        }
    }
    return names;
}
