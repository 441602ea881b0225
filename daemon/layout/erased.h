/* The table of erased keys. Each has, for each personal column, a mark and the value to read instead. */
#pragma once

#include "layout/layout.h"

/* The name of the mark for a column of the target. Its value has the usual name for a work table. */
const char *erased_mark(Writer *writer, const Column *column);
gboolean may_be_erased(const Layout *layout, const Field *field);
/* The source's row `r` is of a key whose field was erased. NULL if none was. */
const char *is_erased(const Layout *layout, const Field *field);
/* Where such a row has the value to read. */
const char *erased_value(const Layout *layout, const char *owner, const Field *field);
gboolean is_personal(const Layout *layout, const Column *column);
/* What an erase writes into a personal column; NULL if the column cannot hold it. */
const char *blank_for(const Layout *layout, const Column *column);
gboolean check_personal(const Layout *layout, GError **error);
