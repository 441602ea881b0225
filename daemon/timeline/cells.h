/* Sets of values, one cell for each group, and the events that hold them. */
#pragma once

#include "timeline/history.h"

Cell cell_of(const History *history, const Item *item, guint group);
Cell *cells_new(History *history, const Item *item);
void cells_copy(const History *history, Cell *to, const Cell *from, guint roles);
gboolean cells_agree(const History *history, const Cell *one, const Cell *other, guint roles);
gboolean cells_show(const History *history, const Cell *cells, const Item *item, guint roles);
gboolean items_agree(const History *history, const Item *one, const Item *other);
Event *event_new(History *history, EventKind kind, const Item *item);
/* Whether both are deletes, or both rows with the same tracked values. NULL is a key that is not live. */
gboolean same_state(const History *history, const Event *one, const Event *other);
/* Makes the event's cells those of a partial row. A delete speaks NULL of what ends with it. */
void mark_silences(const History *history, Event *event);
/* Copies only the cells that differ, so that a row stays silent where it can. */
void cells_bend(const History *history, Cell *to, const Cell *from, guint roles);
gboolean speaks_of(const History *history, const Event *event, guint group);
void keep_undropped(GPtrArray *events);
/* A bad row keeps the first reason that was found. */
void reject_event(Event *event, Fault fault);
gboolean is_last_of_tick(const GPtrArray *events, guint position);
