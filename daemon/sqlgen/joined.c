#include "sqlgen/joined.h"

Joined joined_to(Writer *writer, Statement *rows, const char *table, const char *match)
{
    return (Joined){writer, rows, table, match, sql_list(writer)};
}

static const char *rows_text(const Joined *joined)
{
    return joined->rows->parts[0] ? joined->rows->parts[0] : "";
}

void joined_set(const Joined *joined, const char *column, const char *value)
{
    sql_add(joined->assignments,
            sql_piece(joined->writer, "assign", column, value, rows_text(joined), joined->match));
}

void joined_set_own(const Joined *joined, const char *column, const char *value)
{
    sql_add(joined->assignments, sql_piece(joined->writer, "assign_own", column, value));
}

static Statement *wrap(const Joined *joined, const char *wrapper)
{
    g_autoptr(Statement) wrapped =
        sql_statement(joined->writer, wrapper, "table", joined->table, "rows", rows_text(joined), "match",
                      joined->match, "assignments", sql_commas(joined->assignments));
    Statement *statement = joined->rows;
    g_strfreev(statement->parts);
    statement->parts = g_steal_pointer(&wrapped->parts);
    if (!statement->fault)
        statement->fault = g_steal_pointer(&wrapped->fault);
    return statement;
}

Statement *joined_update(const Joined *joined)
{
    return wrap(joined, "update_joined");
}

Statement *joined_delete(const Joined *joined)
{
    return wrap(joined, "delete_joined");
}
