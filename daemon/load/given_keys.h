/* Keys that come as text, from a command line, a file or a stored reject, on their way into a work table. */
#pragma once

#include "store/dimension.h"

/* Is told the number of a key that the target's type refuses. */
typedef gboolean (*KeyRefused)(gint64 number, gpointer data, GError **error);

typedef struct {
    const Dimension *dim;
    KeyRefused refused; /* NULL leaves such keys out */
    gpointer data;
    GPtrArray *rows; /* each starts with "(" and its number */
} GivenKeys;

/* They go to WORK_ROWS, each with its number as source_row. */
gboolean given_keys_begin(GivenKeys *keys, GError **error);
/* Holds the key until given_keys_send. It sends nothing, so a result may be being read. */
gboolean given_keys_add(const GivenKeys *keys, gint64 number, GStrv parts, GError **error);
gboolean given_keys_send(const GivenKeys *keys, GError **error);
