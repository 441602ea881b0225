/* A source as the job file describes it, in SQL. None of this needs a target. */
#pragma once

#include "layout/input.h"
#include "sqlgen/list.h"

const char *source_from(Writer *writer, const Input *input);
const char *source_computed(Writer *writer, const Input *input);
/* The source's rows, with these values in front of its columns. */
const char *relation_with(Writer *writer, const Input *input, SqlList values);
const char *source_relation(Writer *writer, const Input *input);
/* Each column of the row `r` through that piece; for NULL, the bare names. */
const char *source_values(Writer *writer, const Input *input, const char *piece);
/* All of a row's values as one text, which tells any two rows apart. `renamed_by` is NULL for a table's own
 * names. */
const char *row_text(Writer *writer, const Table *columns, const char *owner, const Input *renamed_by);
