/* Which facts point at the wrong row, and where they belong: to count, to list or to write. */
#pragma once

#include "facts/spans.h"

/* The facts `d` that match a row `c` of a query are to get a value. */
typedef struct {
    const char *rows; /* NULL if the facts' own columns tell */
    const char *match;
    const char *value;
} Move;

typedef enum {
    MOVE_OF_CHANGED, /* facts of a changed key, to the version of their time */
    MOVE_OF_WAITING, /* waiting facts of the other keys, likewise */
    MOVE_OF_STRAYS,  /* facts of a changed key that no version takes, to the unknown member */
    MOVE_OF_NULLS,   /* the facts that are still NULL, likewise */
    MOVE_KINDS
} MoveKind;

/* Its `match` is NULL if no fact of the table can be of that kind. `is_planned` says that the moves before it
 * were not written. A move holds only until the next is found. */
gboolean find_move(const Dimension *dim, const FactTable *fact, Spans spans, MoveKind kind,
                   gboolean is_planned, Move *move, GError **error);
/* The facts that point at a doomed version, to another of its key. */
gboolean move_off_doomed(const Dimension *dim, const FactTable *fact, Spans spans, Move *move,
                         GError **error);
gboolean count_move(const Dimension *dim, const FactTable *fact, Move move, gint64 *count, GError **error);
gboolean write_move(const Dimension *dim, const FactTable *fact, Move move, gint64 *count, GError **error);
