/* What the rules of history say was true at a time, worked out in the plainest way from all the rows. */
#pragma once

#include <glib.h>

#define NO_VALUE (-1) /* NULL */

typedef struct {
    int key;
    int hour;  /* since the model's first midnight */
    int order; /* the value of order_by */
    int run;
    gboolean deleted;
    int tracked[2];
    int overwritten;
} Row;

typedef struct {
    gboolean live;
    gboolean was_live; /* at this time or before */
    int tracked[2];
    int overwritten;
    int previous; /* of tracked[0] */
    int latest;   /* likewise */
} Truth;

/* Whether a row of a later run, equal in order, has taken this one's place. */
gboolean row_is_replaced(const GArray *rows, const Row *row);

/* `tick` is in hours. */
Truth truth_at(const GArray *rows, int key, int hour, int tick);
