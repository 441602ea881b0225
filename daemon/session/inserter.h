/* Sends rows that scdd has put together to a work table, many in one statement. */
#pragma once

#include "session/session.h"

/* How a statement spells its rows. */
typedef struct {
    const char *statement, *first, *between, *last, *no_rows;
    const char *null;
} RowSpelling;

/* An array of records, whose values stand bare. Only for numbers and times, in all of a table's columns. */
extern const RowSpelling as_records;

typedef struct {
    Session *session;
    const RowSpelling *spelling;
    const char *table, *names;
    GString *values; /* append a row's values between inserter_begin_row and inserter_end_row */
    gint64 held, most;
    GError *error; /* the first; later rows are dropped */
} Inserter;

void inserter_init(Inserter *inserter, Session *session, const char *table, const char *names);
/* Turns to as_records if the engine has them. */
void inserter_try_records(Inserter *inserter);
void inserter_begin_row(Inserter *inserter);

/* May send the rows held, so the session must not be in the middle of a result. */
void inserter_end_row(Inserter *inserter);

/* Sends what is held. FALSE if this or any earlier sending failed. */
gboolean inserter_flush(Inserter *inserter, GError **error);
void inserter_clear(Inserter *inserter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Inserter, inserter_clear)
