/* Reads rows by their numbers, in pages of bounded size, since some drivers hold a result whole. */
#pragma once

#include "session/session.h"

/* The last two values of the first row; an empty range if they are NULL. */
gboolean session_read_range(Session *session, Statement *statement, Range *range, GError **error);
/* The first and last `n` of a table. */
gboolean session_range(Session *session, const char *table, Range *range, GError **error);

typedef struct {
    Statement *(*page)(Range range, gpointer data);
    RowReader row;
    /* May be NULL, and may send statements. */
    gboolean (*after_page)(Range range, gpointer data, GError **error);
    gpointer data;
} Pager;

gboolean session_read_pages(Session *session, Range range, const Pager *pager, GError **error);
