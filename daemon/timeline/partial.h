/* Completes rows that are silent on some groups, from the rows before them. */
#pragma once

#include "timeline/history.h"

/* What the rows so far have said. */
typedef struct {
    Cell *cells;
    guint8 deleted[G_MAXUINT8
                   + 1]; /* for each feed, whether its last row is a delete; 0 is for rows of no feed */
    guint deletes;
} Standing;

/* An overwritten value that no known row speaks of is known only from the dimension. */
void note_unspoken(History *history, const Version *newest);
Standing standing_new(History *history);
/* Gives the event the values that it is silent on, and takes in what it says. It may be completed again. */
void complete_event(const History *history, Standing *now, Event *event);
/* Completes the events that count, and sets `from_tick` by the staged ones among them. */
void complete_events(History *history);
/* Whether the event is a partial row without a date, and the live version shows all that it says. */
gboolean only_echoes(const History *history, const Version *version, const Event *event);
/* A row is bad if it leaves a group empty that must not be. So is a late delete that does it to a known row.
 */
void reject_incomplete_rows(History *history);
