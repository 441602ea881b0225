#include "source/sift.h"

#include "base/error.h"
#include "layout/columns.h"
#include "layout/copies.h"
#include "session/pages.h"
#include "source/convert.h"
#include "source/raw.h"
#include "source/row_faults.h"
#include "sqlgen/list.h"
#include "store/work.h"

enum { BATCH_ROWS = 2048, MOST_TO_NAME = 1000 };

typedef struct {
    const Dimension *dim;
    const Input *input;
    GPtrArray *suspects; /* of Column: those that are converted, the key's last */
    GPtrArray *queries;  /* for the rows with none of the suspects blanked, with the first, and so on */
    gint64 copied, refused;
} Sieve;

static void find_suspects(const Layout *layout, const Input *input, GPtrArray *suspects)
{
    const Column *times[] = {input->end, input->time, input->snapshot_at};
    for (guint i = layout->fields->len; i-- > 0;) {
        const Column *source = layout_source_of(input, FIELD_AT(layout, i));
        for (size_t j = 0; i + 1 == layout->key_count && j < G_N_ELEMENTS(times); j++)
            if (times[j] && !kind_is_time(times[j]->kind))
                g_ptr_array_add(suspects, (gpointer)times[j]);
        if (source && !compares_as_is(layout->writer, source, FIELD_AT(layout, i)->column))
            g_ptr_array_add(suspects, (gpointer)source);
    }
}

static const char *with_blanks(const Sieve *sieve, guint count)
{
    Writer *writer = sieve->dim->writer;
    const Input *input = sieve->input;
    SqlList values = sql_list(writer);
    for (guint i = 0, position; i < input->shape->columns->len; i++) {
        const Column *column = table_column_at(input->shape, i);
        const char *name = raw_column(writer, NULL, input, column);
        gboolean is_blank = g_ptr_array_find(sieve->suspects, column, &position) && position < count;
        /* A bare NULL would lose the column's character set. */
        const char *blank =
            sql_piece(writer, "choose", sql_word(writer, "never"), name, sql_word(writer, "null"));
        sql_add(values, is_blank ? sql_piece(writer, "as", blank, name) : name);
    }
    sql_add(values, input->remote ? sql_name(writer, "scdd_fault") : NULL);
    const char *raw = sql_piece(writer, "raw_with", sql_commas(values));
    return converted_rows(count ? layout_with(sieve->dim->layout, "raw", raw) : sieve->dim->layout, input,
                          NULL);
}

static Statement *copy_some(const Sieve *sieve, Range rows, guint blanks)
{
    Writer *writer = sieve->dim->writer;
    if (blanks == sieve->queries->len)
        g_ptr_array_add(sieve->queries, (gpointer)with_blanks(sieve, blanks));
    g_autoptr(Statement) some = sql_statement(
        writer, "some_source_rows", "source", sieve->queries->pdata[blanks], "fault",
        blanks ? sql_number(writer, fault_of_refused(sieve->input, sieve->suspects->pdata[blanks - 1]))
               : "w.fault",
        RANGE_BOUNDS(rows));
    return copy_converted(sieve->dim->layout, sieve->input, some->parts[0]);
}

/* Each row costs statements, and a run that is refused anyway need not find them all. */
static gboolean give_up(const Sieve *sieve, gint64 row, const Column *column, GError **error)
{
    Writer *writer = sieve->dim->writer;
    g_autofree char *key = NULL;
    const Column *first = layout_source_of(sieve->input, FIELD_AT(sieve->dim->layout, 0));
    if (!session_text(sieve->dim->session,
                      keys_as_written(sieve->dim->layout, sieve->input,
                                      sql_piece(writer, "equal", "r.n", number_text(row).text)),
                      &key, error))
        return FALSE;
    error_set(error, ERROR_REFUSED,
              "at least %d rows of %s have a value that the target's type refuses, such as that in column %s "
              "for %s=%.80s",
              MOST_TO_NAME, input_name(sieve->input), column->name, first->name, key ? key : "NULL");
    return error_hint(
        error,
        "correct the rows, convert the column under `compute`, or set on_bad_row: reject to load the rest");
}

/* The row goes in as a bad one. The last column that had to be blanked for that is at fault. */
static gboolean copy_bad_row(Sieve *sieve, gint64 row, GError **error)
{
    Session *session = sieve->dim->session;
    gboolean refused = TRUE;
    guint blanks = 0;
    while (refused && blanks < sieve->suspects->len)
        if (!session_attempt(session, copy_some(sieve, (Range){row, row}, ++blanks), NULL, &refused, error))
            return FALSE;
    sieve->copied++;
    if (refused)
        return session_do(session, copy_some(sieve, (Range){row, row}, 0), error);
    return ++sieve->refused < MOST_TO_NAME || sieve->dim->job->on_bad_row == ON_BAD_ROW_REJECT
        || give_up(sieve, row, sieve->suspects->pdata[blanks - 1], error);
}

static gboolean sift(Sieve *sieve, Range rows, GError **error)
{
    gboolean refused;
    gint64 copied, middle = rows.first + (rows.last - rows.first) / 2;
    if (!session_attempt(sieve->dim->session, copy_some(sieve, rows, 0), &copied, &refused, error))
        return FALSE;
    sieve->copied += refused ? 0 : copied;
    if (!refused)
        return TRUE;
    return rows.first == rows.last ? copy_bad_row(sieve, rows.first, error)
                                   : sift(sieve, (Range){rows.first, middle}, error)
            && sift(sieve, (Range){middle + 1, rows.last}, error);
}

static gboolean sift_all(const Dimension *opened, const Input *input, gint64 *rows, GError **error)
{
    const Dimension *dim = with_raw_copy(opened);
    g_autoptr(GPtrArray) suspects = g_ptr_array_new();
    g_autoptr(GPtrArray) queries = g_ptr_array_new();
    Sieve sieve = {dim, input, suspects, queries, 0, 0};
    Range all;
    find_suspects(dim->layout, input, suspects);
    if ((!opened->layout->copies.raw
         && !((dim->made[WORK_RAW] || work_begin(dim, WORK_RAW, error))
              && copy_raw(dim, input, NULL, NULL, rows, error)))
        || !session_range(dim->session, work_table(dim, WORK_RAW), &all, error))
        return FALSE;
    for (gint64 first = all.first; first <= (session_rehearses(dim->session) ? 1 : all.last);
         first += BATCH_ROWS) {
        session_stage(dim->session, "finding values that do not fit", first - all.first,
                      all.last - all.first);
        if (!sift(&sieve, (Range){first, first + BATCH_ROWS - 1}, error))
            return FALSE;
    }
    *rows = sieve.copied;
    return TRUE;
}

gboolean convert_input(const Dimension *dim, const Input *input, gint64 *rows, GError **error)
{
    Session *session = dim->session;
    Statement *copy = copy_converted(dim->layout, input, converted_rows(dim->layout, input, NULL));
    gboolean refused;
    if (!uses_work(dim->layout, WORK_RAW) || session_can(session, "loose_types")
        || copy_converts_nothing(dim->layout))
        return session_write(session, copy, rows, error);
    return session_attempt(session, copy, rows, &refused, error)
        && (!session_needs(session, refused) || sift_all(dim, input, rows, error));
}
