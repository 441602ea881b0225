#include "source/relation.h"

#include "layout/columns.h"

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

static const char *expression_for(Writer *writer, const Input *input, const Column *column)
{
    for (guint i = 0; input->source->compute && i < input->source->compute->len; i++) {
        const Pair *pair = input->source->compute->pdata[i];
        if (table_find(input->shape, pair->name, NULL) == column)
            return sql_format(writer, "(%s)", sql_users(writer, pair->value));
    }
    return sql_member(writer, input->table ? sql_name(writer, input->table->name) : "q", column->name);
}

const char *relation_with(Writer *writer, const Input *input, SqlList values)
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

const char *row_text(Writer *writer, const Table *columns, const char *owner, const Input *renamed_by)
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
