/* Rows that are equal in order: within a run, and against what is known. */
#pragma once

#include "timeline/history.h"

/* What a partial row does to the known rows of its order. */
typedef enum { OVERLAY_REPEATS, OVERLAY_ADDS, OVERLAY_CONTESTS } Overlay;

gboolean same_row(const History *history, const Event *one, const Event *other);
/* The staged row counts, and is no replay. The join may drop a replay, so nothing may depend on one. */
gboolean is_news(const History *history, const Event *event);
/* Negative if the known event comes first, 0 for a tie. An implied one has a time, but no order within it. */
int compare_with_known(const Event *known, const Event *staged);
/* Drops or rejects the staged rows that another of their order stands against. */
void settle_ties(const History *history);
/* The known rows of the event's order are the last ones before position `end`. */
Overlay overlay_on_known(const History *history, guint end, const Event *event);
/* Drops the remembered rows of which later ones of their order leave nothing. */
void forget_covered_rows(const History *history);
