/* The DDL of the target and of scdd's tables beside it. */
#include "plan/terms.h"

#include <string.h>

const char *work_name(Work work)
{
    static const char *const names[] = {"raw",     "staged",  "repeats",  "scope", "rows",
                                        "hard",    "keys",    "events",   "edits", "patches",
                                        "changes", "numbers", "rejected", "copy"};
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

const char *plan_own_table(const Plan *plan, const char *purpose)
{
    g_autofree char *name = own_table_name(purpose, plan->layout->target);
    g_autoptr(Table) table = table_new(plan->layout->target->schema, name);
    return sql_table(plan->writer, table);
}

gboolean plan_uses_work(const Plan *plan, Work work)
{
    const Job *job = plan->layout->job;
    gboolean loads = plan->layout->inputs->len > 0;
    switch (work) {
    case WORK_RAW:
        return loads && plan->copies_raw;
    case WORK_STAGED:
        return plan->copies_converted;
    case WORK_REPEATS:
        return loads && job->source;
    case WORK_SCOPE:
        return loads && job->source && job->source->scope;
    case WORK_REJECTS:
        return loads && job->on_bad_row == ON_BAD_ROW_REJECT;
    default:
        return TRUE;
    }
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

static void design_raw(const Plan *plan, Table *table)
{
    for (guint part = 0; part < plan->layout->inputs->len; part++) {
        const Table *shape = INPUT_AT(plan->layout, part)->shape;
        for (guint i = 0; i < shape->columns->len; i++) {
            g_autofree char *name = raw_column_name(INPUT_AT(plan->layout, part), table_column_at(shape, i));
            table_add_like(table, name, table_column_at(shape, i));
        }
    }
}

static void design_journal(const Plan *plan, Table *table)
{
    g_autoptr(GPtrArray) columns = plan_journalled_columns(plan);
    for (guint i = 0; i < columns->len; i++)
        add_copy_of(table, 'c', columns->pdata[i]);
    if (plan->layout->valid_from)
        add_copy_of(table, 'a', plan->layout->valid_from);
    if (plan->layout->valid_to)
        add_copy_of(table, 'a', plan->layout->valid_to);
}

static const char *statement_for(const char *purpose)
{
    if (is_among(purpose, (const char *[]){"staged", "events", "changes", NULL}))
        return "rows";
    return is_among(purpose, (const char *[]){"hard", "repeats", NULL}) ? "keys" : purpose;
}

Table *plan_design(const Plan *plan, const char *purpose)
{
    const Layout *layout = plan->layout;
    g_autofree char *name = own_table_name(purpose, layout->target);
    Table *table = table_new(layout->target->schema, name);
    const char *shape = statement_for(purpose);
    gboolean has_values = g_str_equal(shape, "rows") || g_str_equal(shape, "memory");
    for (guint i = 0; i < layout->fields->len; i++) {
        const Field *field = FIELD_AT(layout, i);
        if (g_str_equal(shape, "rows") || (has_values && field_is_loaded(field))
            || (g_str_equal(shape, "keys") && field->role == ROLE_KEY)
            || (g_str_equal(shape, "scope") && field->in_scope))
            add_copy_of(table, 'c', field->column);
    }
    for (guint i = 0; has_values && i < order_of(plan)->len; i++)
        add_copy_of(table, 'o', order_of(plan)->pdata[i]);
    for (guint i = 0; g_str_equal(shape, "copy") && i < layout->target->columns->len; i++)
        add_copy_of(table, 'c', table_column_at(layout->target, i));
    if (g_str_equal(shape, "raw"))
        design_raw(plan, table);
    if (g_str_equal(shape, "undo"))
        design_journal(plan, table);
    return table;
}

static const char *define_column(Writer *writer, const Column *column)
{
    return sql_piece(writer, "column", sql_name(writer, column->name), column_type(writer, column));
}

/* Some engines index only the start of a long value, and of all the key's values together only so much. */
static gint64 prefix_needed(const Plan *plan, const Column *column)
{
    const char *longest = dialect_fact(writer_dialect(plan->writer), "longest_index");
    gint64 share = longest ? g_ascii_strtoll(longest, NULL, 10) / MAX(plan->layout->key_count, 1) : 0;
    gboolean is_long = column->length > share || (column->length_in_bytes && !strchr(column->type, '('));
    return share && (kind_is_text(column->kind) || column->kind == KIND_BINARY) && is_long
        ? MIN(share, column->length)
        : 0;
}

static const char *index_key(const Plan *plan, gboolean of_target, gboolean *shortened)
{
    Writer *writer = plan->writer;
    SqlList columns = sql_list(writer);
    for (guint i = 0; i < plan->layout->key_count; i++) {
        const Column *column = FIELD_AT(plan->layout, i)->column;
        const char *name = of_target ? sql_name(writer, column->name) : work_column(writer, NULL, column);
        gint64 prefix = prefix_needed(plan, column);
        sql_add(columns, prefix ? sql_piece(writer, "index_prefix", name, sql_number(writer, prefix)) : name);
        if (prefix && shortened)
            *shortened = TRUE;
    }
    return sql_commas(columns);
}

/* What a table is searched by, where the engine will not hash it. */
static const char *index_for(const Plan *plan, const char *purpose)
{
    gboolean long_keys = FALSE;
    const char *key = index_key(plan, FALSE, &long_keys);
    const Source *source = plan->layout->job->source;
    if (g_str_equal(purpose, "memory"))
        return sql_piece(plan->writer, "memory_index", key);
    if (g_str_equal(purpose, "raw"))
        return source && source->after_load == AFTER_LOAD_DELETE ? "address" : NULL;
    if (g_str_equal(purpose, "staged") && source && source->snapshot_at)
        return "snapshot_at";
    gboolean hashes = dialect_can(writer_dialect(plan->writer), "hashes_joins") && !long_keys;
    return !hashes
            && is_among(purpose, (const char *[]){"staged", "repeats", "rows", "keys", "changes", NULL})
        ? key
        : NULL;
}

Statement *plan_create(const Plan *plan, const char *purpose)
{
    Writer *writer = plan->writer;
    g_autoptr(Table) table = plan_design(plan, purpose);
    SqlList columns = sql_list(writer);
    for (guint i = 0; i < table->columns->len; i++)
        sql_add(columns, define_column(writer, table_column_at(table, i)));
    const char *index = index_for(plan, purpose);
    gboolean inline_index = dialect_piece(writer_dialect(writer), "inline_index") != NULL;
    if (index && inline_index)
        sql_add(columns, sql_piece(writer, "inline_index", index));
    const char *name = writer_value(writer, purpose);
    const char *numbering =
        sql_word(writer, g_str_equal(purpose, "changes") ? "given_number" : "work_serial");
    Statement *create =
        sql_statement(writer, sql_format(writer, "create_%s", statement_for(purpose)), "table", name,
                      "numbering", numbering, "definitions", sql_more(columns));
    if (index && !inline_index)
        statement_append(create,
                         sql_statement(writer, "create_index", "table", name, "index",
                                       sql_name(writer, sql_format(writer, "%s_ix", table->name)), "indexed",
                                       index));
    return create;
}

Statement *plan_index_target(const Plan *plan, const char *index_prefix)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
    const char *by_key = sql_name(writer, sql_format(writer, "%s_key", index_prefix));
    const char *key = index_key(plan, TRUE, NULL);
    if (layout->plain)
        return sql_statement(writer, "create_index", "table", writer_value(writer, "target"), "index", by_key,
                             "indexed", key);
    return sql_statement(writer, "index_target", "by_key", by_key, "by_end",
                         sql_name(writer, sql_format(writer, "%s_current", index_prefix)), "indexed", key,
                         "from", target_column(plan, NULL, layout->valid_from), "to",
                         target_column(plan, NULL, layout->valid_to), "is_open", version_is_open(plan, NULL));
}

Statement *plan_create_target(const Plan *plan, const char *index_prefix)
{
    Writer *writer = plan->writer;
    const Layout *layout = plan->layout;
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
    return statement_append(create, plan_index_target(plan, index_prefix));
}

static Statement *on_column(Writer *writer, const char *name, const Table *table, const Column *column)
{
    return sql_statement(writer, name, "table", sql_table(writer, table), "name",
                         sql_name(writer, column->name), "type", column_type(writer, column), "bare_type",
                         column->type);
}

Statement *plan_add_column(Writer *writer, const Table *table, const Column *column)
{
    return on_column(writer, "add_column", table, column);
}

Statement *plan_alter_column(Writer *writer, const Table *table, const Column *column)
{
    return on_column(writer, "alter_column", table, column);
}

gboolean plan_lacks_index(const Plan *plan)
{
    for (guint i = 0; i < plan->layout->key_count; i++)
        if (table_has_index_led_by(plan->layout->target, FIELD_AT(plan->layout, i)->column))
            return FALSE;
    return plan->layout->target->exists;
}

const char *plan_index_of_current(const Plan *plan)
{
    const Column *end = plan->layout->valid_to;
    if (!end || !kind_is_time(end->kind) || !dialect_piece(writer_dialect(plan->writer), "range_hint"))
        return NULL;
    for (guint i = 0; i < plan->layout->target->indexes->len; i++) {
        const Index *index = plan->layout->target->indexes->pdata[i];
        if (g_pattern_match_simple("ix_*_current", index->name)
            && g_str_equal(index->columns->pdata[0], end->name))
            return index->name;
    }
    return NULL;
}
