/* Rows of text: aligned on a terminal, separated by tabs in a pipe. Long tables stream. */
#pragma once

#include "cli/print.h"

typedef struct TextTable TextTable;

/* The headings end with NULL. */
TextTable *text_table_new(const char *const *headings);

/* Adds the next cell; a row ends with its last column. NULL is shown as NULL. */
void text_table_add(TextTable *table, Style style, const char *text);
void text_table_add_number(TextTable *table, gint64 number);

/* Prints what is left, and frees the table. A table without rows prints nothing. */
void text_table_finish(TextTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TextTable, text_table_finish)
