#include "load/change_set.h"

#include "store/work.h"

RowSet rows_together(RowSet one, RowSet other)
{
    if (!one.count || !other.count)
        return one.count ? one : other;
    return (RowSet){one.count + other.count,
                    {MIN(one.range.first, other.range.first), MAX(one.range.last, other.range.last)}};
}

RowSet rows_touching(const Tally *tally)
{
    return rows_together(rows_together(tally->touch[TOUCH_CLOSE], tally->touch[TOUCH_REWRITE]),
                         tally->touch[TOUCH_REMOVE]);
}

RowSet rows_inserting(const Tally *tally)
{
    return rows_together(tally->opens[OPENS_FRESH], tally->opens[OPENS_INHERITING]);
}

gint64 versions_to_write(const Tally *tally)
{
    return rows_touching(tally).count + rows_inserting(tally).count;
}

static void add_rows(RowSet *set, RowSet more)
{
    *set = rows_together(*set, more);
}

static gboolean add_to_tally(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { TYPE, ORIGIN, TOUCH, OPENS, REMEMBER, FAULT, COUNT, FIRST, LAST };
    Tally *tally = data;
    gint64 count = cursor_number(row, COUNT), type = CLAMP(cursor_number(row, TYPE), 0, ROW_UNDECIDED);
    Fault fault = cursor_number(row, FAULT);
    RowSet rows = {count, {cursor_number(row, FIRST), cursor_number(row, LAST)}};
    add_rows(&tally->all, rows);
    tally->staged += cursor_number(row, ORIGIN) == ORIGIN_STAGED ? count : 0;
    if (fault) {
        add_rows(&tally->bad, rows);
        if (!tally->first_fault || fault < tally->first_fault)
            tally->first_fault = fault, tally->first_fault_count = 0;
        tally->first_fault_count += fault == tally->first_fault ? count : 0;
        return TRUE;
    }
    tally->types[type] += count;
    tally->changed_untouched += type == ROW_CHANGED && cursor_number(row, TOUCH) == TOUCH_NONE ? count : 0;
    tally->missing += type && cursor_number(row, ORIGIN) == ORIGIN_MISSING ? count : 0;
    add_rows(&tally->touch[CLAMP(cursor_number(row, TOUCH), 0, TOUCH_REMOVE)], rows);
    add_rows(&tally->opens[CLAMP(cursor_number(row, OPENS), 0, OPENS_INHERITING)], rows);
    add_rows(&tally->remember[CLAMP(cursor_number(row, REMEMBER), 0, REMEMBER_FORGET)], rows);
    return TRUE;
}

/* A rehearsal pretends one row of each kind that the job can have, so that every step is taken. */
static Tally one_of_everything(const Layout *layout)
{
    RowSet one = {1, {1, layout->job->batch_rows}}, none = {0},
           remembered = remembers_rows(layout) ? one : none;
    return (Tally){.all = one,
                   .touch = {none, layout->plain ? none : one, one, removes_rows(layout) ? one : none},
                   .opens = {none, one, one},
                   .remember = {none, remembered, none, remembered},
                   .bad = one,
                   .types[ROW_UNDECIDED] = 1,
                   .first_fault = FAULT_CONFLICT};
}

gboolean take_change_set(const Dimension *dim, Work table, ChangeSet *changes, GError **error)
{
    changes->dim = dimension_with(dim, "change_set", work_table(dim, table));
    changes->table = table;
    changes->reshaping.grows |= session_rehearses(dim->session);
    changes->tally = session_rehearses(dim->session) ? one_of_everything(dim->layout) : (Tally){0};
    return session_read(dim->session, sql_plain(changes->dim->writer, "tally"), add_to_tally, &changes->tally,
                        error);
}

gboolean tally_added_rows(ChangeSet *changes, GError **error)
{
    Writer *writer = changes->dim->writer;
    const char *added = sql_piece(writer, "rows_after", number_text(changes->tally.all.range.last).text);
    return session_read(changes->dim->session, sql_statement(writer, "tally", "change_set", added),
                        add_to_tally, &changes->tally, error);
}

const Dimension *with_bad_rows(const ChangeSet *changes)
{
    return changes->table == WORK_TABLES
        ? dimension_with(changes->dim, "change_set", work_table(changes->dim, WORK_ROWS))
        : changes->dim;
}

void count_changes(const ChangeSet *changes, RunResult *result)
{
    const Tally *tally = &changes->tally;
    result->rejected = tally->bad.count;
    gint64 accounted = result->rejected - tally->missing;
    for (RowType type = ROW_NEW; type < ROW_TYPES; type++)
        accounted += result->rows[type] = tally->types[type];
    result->read = changes->dim->job->sources ? changes->read : MAX(changes->read, accounted);
    result->extra[COUNT_STALE] = MAX(changes->stale, 0);
    result->rows[ROW_UNCHANGED] = MAX(result->read - accounted, 0);
    result->written = versions_to_write(tally);
}
