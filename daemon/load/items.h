/* Reads WORK_EVENTS in pages, and hands over one whole key at a time as the timeline's items. */
#pragma once

#include "load/rules.h"

/* Is given the number of a key in WORK_KEYS, with its rows and versions. */
typedef gboolean (*KeyHandler)(gint64 key, const Item *items, guint count, const Sink *sink, gpointer data,
                               GError **error);

gboolean read_keys(const Dimension *dim, const Grouping *grouping, KeyHandler handler, const Sink *sink,
                   gpointer data, GError **error);
