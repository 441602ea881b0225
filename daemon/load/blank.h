/* Blanks the personal columns of the keys in WORK_KEYS, wherever they are kept. */
#pragma once

#include "store/dimension.h"

/* The rows that hold such a key. */
typedef struct {
    gint64 versions, remembered, journalled, rejects;
} Traces;

/* A store that is only read counts the rows, and leaves them. */
gboolean blank_keys(const Dimension *dim, Traces *traces, GError **error);
/* Lets runs load the keys' values again. `count` gets how many of them were erased. */
gboolean lift_keys(const Dimension *dim, gint64 *count, GError **error);
/* How many rows of the input have one of the keys. */
gboolean count_staged_keys(const Dimension *dim, const Input *input, gint64 *count, GError **error);
