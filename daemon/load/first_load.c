#include "load/first_load.h"

#include "layout/columns.h"
#include "layout/copies.h"
#include "layout/keys.h"
#include "layout/times.h"
#include "layout/versions.h"
#include "load/classify.h"
#include "load/digest.h"
#include "load/update_insert.h"
#include "source/convert.h"
#include "sqlgen/list.h"
#include "store/aside.h"
#include "store/work.h"

static gboolean take_survey(const Cursor *row, gpointer data, GError **error)
{
    ChangeSet *changes = data;
    changes->read = cursor_number(row, 1) ? 0 : cursor_number(row, 0);
    /* Among rows that are not clean, the newest time may be none at all. */
    return changes->read && parse_database_time(cursor_text(row, 2), &changes->newest_row, error) && FALSE;
}

static gboolean could_load_directly(const Dimension *dim, const Past *past, const Staged *staged)
{
    const Layout *layout = dim->layout;
    gboolean remembers_all = layout->feed == FEED_DATED && (layout->plain || layout_is_ordered(layout));
    return session_needs(dim->session, past->target_is_empty && !past->memory) && !staged->hidden
        && !dim->store->read_only && dim->job->batch_rows == USUAL_BATCH_ROWS && !remembers_all
        && first_start(layout) == MICROS_MAX && can_digest(layout);
}

/* The row opens a version that shows it exactly. */
static const char *is_clean(const Layout *layout)
{
    Writer *writer = layout->writer;
    SqlList terms = sql_list(writer);
    sql_add(terms, sql_piece(writer, "equal", "s.fault", "0"));
    sql_add(terms, is_row(layout));
    if (layout->feed == FEED_DATED) {
        sql_add(terms, sql_piece(writer, "equal", "s.happened", row_tick(layout)));
        sql_add(terms, in_only_pass(layout, "s"));
    }
    return sql_all(terms);
}

/* The source's rows, and the layout that they were written with. */
typedef struct {
    const Layout *layout;
    const char *rows, *lazy_rows;
} FirstRows;

static gboolean can_take_times_as_written(const Layout *layout, const Staged *staged)
{
    const Input *input = INPUT_AT(layout, 0);
    return dialect_piece(writer_dialect(layout->writer), "read_time_in_seconds") && staged->countable
        && layout->feed == FEED_DATED && layout->tick <= G_TIME_SPAN_SECOND && !layout->partial
        && !input->deleted_when && !input->time->unit && !input->time->holds_utc;
}

static FirstRows with_times_as_written(const Layout *layout)
{
    const Input *input = INPUT_AT(layout, 0);
    const Layout *varied = layout_with(layout, "evaluate_once", "");
    writer_vary(varied->writer, "in_seconds");
    const char *rows = sql_format(layout->writer, "(%s)",
                                  converted_from(varied, input, rows_to_convert(layout, input, FALSE)));
    return (FirstRows){varied, rows, rows};
}

static gboolean survey(Session *session, FirstRows first, ChangeSet *found, GError **error)
{
    Writer *writer = first.layout->writer;
    const char *newest = first.layout->feed == FEED_DATED
        ? sql_piece(writer, "time_text", sql_piece(writer, "highest", "s.happened"))
        : sql_word(writer, "null");
    return session_read(session,
                        sql_statement(writer, "survey_first_load", "clean", is_clean(first.layout), "newest",
                                      newest, "source", first.rows),
                        take_survey, found, error);
}

static const char *as_change_set(FirstRows first, const char *number)
{
    const Layout *layout = first.layout;
    Writer *writer = layout->writer;
    gboolean is_as_surveyed = dialect_can(writer_dialect(writer), "keeps_snapshots")
        && (needs_steady_source(layout) || copies_source(layout));
    return sql_format(
        writer, "(%s)",
        sql_inline(writer,
                   sql_statement(writer, "first_changes", "number", number, "no_key",
                                 null_like(writer, layout->surrogate_key), "new_from",
                                 stored_start(layout, row_tick(layout)), "values",
                                 classified_values(layout, NULL), "source",
                                 is_as_surveyed ? first.lazy_rows : first.rows, "clean",
                                 is_as_surveyed ? sql_word(writer, "always") : is_clean(layout))));
}

static const Dimension *with_change_set(const Dimension *dim, FirstRows first)
{
    Writer *writer = dim->writer;
    if (dim->layout->surrogate != SURROGATE_COUNTED)
        return dimension_with(dim, "change_set", as_change_set(first, "1"));
    return dimension_with(
        dimension_with(dim, "change_set", as_change_set(first, sql_word(writer, "row_number"))), "unnumbered",
        as_change_set(first, sql_word(writer, "null")));
}

gboolean try_first_load(const Dimension *dim, const Past *past, const Staged *staged, gint64 least,
                        ChangeSet *changes, GError **error)
{
    Session *session = dim->session;
    ChangeSet found = {.table = WORK_TABLES};
    FirstRows first = {0};
    gint64 keys = 0;
    if (!could_load_directly(dim, past, staged))
        return TRUE;
    g_autoptr(Aside) distinct =
        aside_ask(dim->store,
                  sql_statement(dim->writer, "count_distinct", "source", staged->lazy_rows, "grouped",
                                key_columns(dim->layout, "s")),
                  !copies_source(dim->layout));
    if (can_take_times_as_written(dim->layout, staged)) {
        first = with_times_as_written(dim->layout);
        if (!survey(session, first, &found, error))
            return FALSE;
    }
    if (!first.layout || session_needs(session, !found.read)) {
        first = (FirstRows){dim->layout, staged->rows, staged->lazy_rows};
        if (!survey(session, first, &found, error))
            return FALSE;
    }
    if (session_needs(session, found.read >= least) && !aside_answer(distinct, &keys, error))
        return FALSE;
    if (!session_needs(session, found.read >= least && keys == found.read))
        return TRUE;
    RowSet all = {MAX(found.read, 1), {1, MAX(found.read, 1)}};
    found.dim = with_change_set(dim, first);
    found.tally =
        (Tally){.all = all, .opens[OPENS_FRESH] = all, .types[ROW_NEW] = all.count, .staged = all.count};
    found.bulk_from = 1;
    /* A rehearsal shows this way, and then the usual one. */
    if (session_rehearses(session))
        return insert_first_load(&found, &(gboolean){TRUE}, error);
    *changes = found;
    return work_begin(dim, WORK_ROWS, error) && check_ready(dim, error);
}
