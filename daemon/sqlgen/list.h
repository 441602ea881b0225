/* Lists of expressions, joined into readable lines. */
#pragma once

#include "sqlgen/writer.h"

/* A list of expressions that its writer keeps. */
typedef struct {
    Writer *writer;
    GPtrArray *items;
} SqlList;
SqlList sql_list(Writer *writer);
/* NULL is not added. */
void sql_add(SqlList list, const char *item);
const char *sql_join(SqlList list, const char *separator);
/* "a, b", over several lines when long. */
const char *sql_commas(SqlList list);
/* ", a, b", or nothing. */
const char *sql_more(SqlList list);
/* The conditions joined; one that is always true, or always false, for none. */
const char *sql_all(SqlList list);
const char *sql_any(SqlList list);
