/* Reading a source: its rows as the job file describes them, and the copies of them. */
#include "base/names.h"
#include "plan/terms.h"

const char *source_from(Writer *writer, const Input *input)
{
    return input->table ? sql_table(writer, input->table)
                        : sql_piece(writer, "query_as_table", sql_users(writer, input->source->query));
}

static const char *source_where(Writer *writer, const Input *input)
{
    const char *where = input->source->where;
    return where ? sql_format(writer, "(%s)", sql_users(writer, where)) : sql_word(writer, "always");
}

const char *source_computed(Writer *writer, const Input *input)
{
    SqlList values = sql_list(writer);
    for (guint i = 0; i < input->source->compute->len; i++) {
        const Pair *pair = input->source->compute->pdata[i];
        sql_add(values,
                sql_piece(writer, "as", sql_format(writer, "(%s)", sql_users(writer, pair->value)),
                          sql_name(writer, pair->name)));
    }
    return sql_inline(writer,
                      sql_statement(writer, "source_relation", "values", sql_commas(values), "from",
                                    source_from(writer, input), "where", source_where(writer, input)));
}

char *raw_column_name(const Input *input, const Column *column)
{
    g_autofree char *name =
        input->part ? g_strdup_printf("%u_%s", input->part, column->name) : g_strdup(column->name);
    return work_column_name(input->part ? 'p' : 'c', name);
}

const char *raw_column(Writer *writer, const char *owner, const Input *input, const Column *column)
{
    g_autofree char *name = raw_column_name(input, column);
    return sql_member(writer, owner, name);
}

static const char *expression_for(Writer *writer, const Input *input, const Column *column)
{
    for (guint i = 0; input->source->compute && i < input->source->compute->len; i++) {
        const Pair *pair = input->source->compute->pdata[i];
        if (table_find(input->shape, pair->name, NULL) == column)
            return sql_format(writer, "(%s)", sql_users(writer, pair->value));
    }
    return sql_member(writer, input->table ? sql_name(writer, input->table->name) : "q", column->name);
}

static const char *relation_with(Writer *writer, const Input *input, SqlList values)
{
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const Column *column = table_column_at(input->shape, i);
        sql_add(values,
                sql_piece(writer, "as", expression_for(writer, input, column),
                          raw_column(writer, NULL, input, column)));
    }
    return sql_format(
        writer, "(%s)",
        sql_inline(writer,
                   sql_statement(writer, "source_relation", "values", sql_commas(values), "from",
                                 source_from(writer, input), "where", source_where(writer, input))));
}

const char *source_relation(Writer *writer, const Input *input)
{
    return relation_with(writer, input, sql_list(writer));
}

static gboolean watermark_is_time(const Input *input)
{
    return kind_is_time(input->watermark->kind) || input->watermark == input->time
        || input->source->watermark.overlap_span;
}

static const char *watermark_value(Writer *writer, const Input *input)
{
    const char *value = raw_column(writer, "r", input, input->watermark);
    gboolean is_text =
        dialect_can(writer_dialect(writer), "times_are_text") || kind_is_text(input->watermark->kind);
    return watermark_is_time(input) && is_text ? sql_piece(writer, "read_watermark", value) : value;
}

static const char *watermark_literal(Writer *writer, const Input *input, const char *watermark,
                                     gboolean less_overlap)
{
    Moment time;
    if (watermark_is_time(input) && moment_parse(watermark, &time))
        return sql_piece(
            writer, time.zoned ? "utc_literal" : "time_literal",
            micros_format(time.micros - (less_overlap ? input->source->watermark.overlap_span : 0), 6).text);
    char *end = NULL;
    g_ascii_strtod(watermark, &end);
    if (kind_is_text(input->watermark->kind) || *end || !g_ascii_isdigit(watermark[*watermark == '-']))
        return sql_text(writer, watermark);
    double overlap = less_overlap ? input->source->watermark.overlap_number : 0;
    return sql_format(writer, "(%s - %.15g)", watermark, overlap);
}

const char *source_unread(Writer *writer, const Input *input, const char *watermark)
{
    if (!watermark)
        return sql_word(writer, "always");
    return sql_piece(writer, "null_or_at_least", watermark_value(writer, input),
                     watermark_literal(writer, input, watermark, TRUE));
}

Statement *plan_highest_watermark(const Plan *plan)
{
    Writer *writer = plan->writer;
    const Input *input = INPUT_AT(plan->layout, 0);
    const char *value = watermark_value(writer, input);
    const char *beyond = plan->watermark
        ? sql_piece(writer, "less", watermark_literal(writer, input, plan->watermark, FALSE), value)
        : sql_word(writer, "always");
    const char *highest = sql_piece(writer, "highest", value);
    return sql_statement(writer, "highest_watermark", "highest",
                         for_kind(writer, "shown", input->watermark, highest), "beyond", beyond);
}

/* All of a row's values as one text, which tells any two rows apart. */
static const char *row_text(Writer *writer, const Table *columns, const char *owner, const Input *renamed_by)
{
    SqlList values = sql_list(writer);
    for (guint i = 0; i < columns->columns->len; i++) {
        const Column *column = table_column_at(columns, i);
        const char *value = renamed_by ? raw_column(writer, owner, renamed_by, column)
                                       : sql_member(writer, owner, column->name);
        sql_add(values, for_kind(writer, "row_part", column, value));
    }
    return sql_piece(writer, "row_text",
                     sql_join(values, sql_format(writer, " %s ", sql_word(writer, "row_joint"))));
}

Statement *source_checksum(Writer *writer, const Input *input, const char *relation, const char *filter)
{
    if (!sql_has(writer, "checksum"))
        return sql_statement(writer, "read_source", "relation", relation, "filter", filter, "values",
                             source_values(writer, input, "exact"));
    return sql_statement(writer, "checksum", "relation", relation, "filter", filter, "row",
                         row_text(writer, input->shape, "r", input));
}

const char *source_values(Writer *writer, const Input *input, const char *piece)
{
    SqlList values = sql_list(writer);
    for (guint i = 0; i < input->shape->columns->len; i++) {
        const Column *column = table_column_at(input->shape, i);
        const char *value = raw_column(writer, piece ? "r" : NULL, input, column);
        sql_add(values, piece ? for_kind(writer, piece, column, value) : value);
    }
    return sql_commas(values);
}

/* Where the row stands in staging, or else a digest of it; and its whole text, where that is no proof. */
static void address_of(Writer *writer, const Input *input, const char **address, const char **whole)
{
    const char *table = sql_name(writer, input->table->name);
    const char *text = row_text(writer, input->base, table, NULL);
    *address = sql_piece(writer, "row_address", table, text);
    *whole = sql_piece(writer, "row_proof", table, text);
}

Statement *plan_copy_raw(const Plan *plan, const Input *input)
{
    Writer *writer = plan->writer;
    const char *address = sql_word(writer, "null"), *whole = address;
    if (input->source->after_load == AFTER_LOAD_DELETE)
        address_of(writer, input, &address, &whole);
    SqlList values = sql_list(writer);
    sql_add(values, sql_piece(writer, "as", address, "scdd_address"));
    sql_add(values, sql_piece(writer, "as", whole, "scdd_whole"));
    return sql_statement(writer, "copy_raw", "part", sql_number(writer, input->part), "names",
                         source_values(writer, input, NULL), "relation", relation_with(writer, input, values),
                         "filter", source_unread(writer, input, plan->watermark));
}

Statement *plan_on_staging(const Plan *plan, const char *name, gint64 row)
{
    Writer *writer = plan->writer;
    const Input *input = INPUT_AT(plan->layout, 0);
    const char *address, *whole;
    address_of(writer, input, &address, &whole);
    return sql_statement(writer, name, "table", source_from(writer, input), "address", address, "whole",
                         whole, "row", number_text(row).text);
}
