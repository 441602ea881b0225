#include "command/changes.h"

#include "base/error.h"
#include "command/open.h"
#include "command/settle.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/versions.h"
#include "load/journal.h"
#include "session/pages.h"
#include "sqlgen/list.h"
#include "store/values.h"

typedef struct {
    const Dimension *dim;
    ObjectListener listener;
    gpointer data;
    gint64 number, step;
    UndoState undo;
    const char *statement, *which;
    gint64 last_listed;
} Listing;

static Statement *page_of_changes(Range range, gpointer listing)
{
    return sql_statement(((Listing *)listing)->dim->writer, ((Listing *)listing)->statement, "which",
                         ((Listing *)listing)->which, RANGE_BOUNDS(range));
}

static gboolean list_change(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { N, KIND, SURROGATE, KEY };
    static const char *const actions[] = {[BEFORE_CLOSE] = "ended",
                                          [BEFORE_REWRITE] = "rewritten",
                                          [BEFORE_REMOVE] = "removed",
                                          [AFTER_INSERT] = "inserted"};
    Listing *listing = data;
    const Layout *layout = listing->dim->layout;
    /* Several later runs may have touched the version, and the first of them comes first. */
    if (cursor_number(row, N) == listing->last_listed)
        return TRUE;
    listing->last_listed = cursor_number(row, N);
    json_auto_t *change =
        json_pack("{s:s, s:I, s:s, s:o, s:o}", "job", layout->job->name, "run", (json_int_t)listing->number,
                  "action", actions[CLAMP(cursor_number(row, KIND), BEFORE_CLOSE, AFTER_INSERT)], "key",
                  key_to_json(layout, row, KEY), "surrogate_key",
                  layout->surrogate_key ? value_to_json(layout->surrogate_key, cursor_text(row, SURROGATE))
                                        : json_null());
    listing->listener(change, listing->data);
    return TRUE;
}

static gboolean list_range(Listing *listing, const char *statement, Range range, GError **error)
{
    listing->statement = statement;
    listing->last_listed = G_MININT64;
    return session_read_pages(listing->dim->session, range,
                              &(Pager){page_of_changes, list_change, NULL, listing}, error);
}

static gboolean list_run(Listing *listing, GError **error)
{
    Writer *writer = listing->dim->writer;
    const Inserted *inserted = listing->undo.inserted;
    writer_define(writer, "step", number_text(listing->step).text);
    for (JournalKind kind = BEFORE_CLOSE; kind <= AFTER_INHERITING; kind++) {
        Range range;
        listing->which = sql_piece(writer, "journalled_kind", sql_number(writer, kind));
        if (!session_read_range(listing->dim->session,
                                sql_statement(writer, "journalled_rows", "which", listing->which), &range,
                                error)
            || !list_range(listing,
                           kind < AFTER_INSERT || !listing->dim->layout->surrogate_key ? "list_touched"
                                                                                       : "list_inserted",
                           range, error))
            return FALSE;
    }
    return !inserted || list_range(listing, "list_digested", (Range){inserted->first, inserted->last}, error);
}

/* The journal has no surrogate key that the database gave. A later run's journal has it, or else the target.
 */
static void define_search_for_surrogate(const Layout *layout, const char *journalled)
{
    Writer *writer = layout->writer;
    const Column *key = layout->surrogate_key, *start = layout->valid_from;
    const char *after = start ? after_column(writer, "c", start) : NULL, *always = sql_word(writer, "always");
    writer_define(writer, "found",
                  for_kind(writer, "shown", key,
                           sql_piece(writer, "first_of", journalled,
                                     sql_piece(writer, "first_of", work_column(writer, "l", key),
                                               writer_value(writer, "d_surrogate")))));
    writer_define(writer, "in_target",
                  sql_piece(writer, "both", target_key_equals(layout, "d", "c"),
                            start ? same_start(layout, after) : always));
    writer_define(
        writer, "in_later",
        sql_piece(writer, "both", keys_equal(layout, "l", "c"),
                  start ? sql_piece(writer, "equal", work_column(writer, "l", start), after) : always));
}

static const Dimension *with_change_columns(const Dimension *dim)
{
    const Layout *layout = layout_with(dim->layout, "c_key", key_columns(dim->layout, "c"));
    Writer *writer = layout->writer;
    const Column *key = layout->surrogate_key;
    const char *none = sql_word(writer, "null"), *journalled = key ? work_column(writer, "c", key) : none;
    writer_define(writer, "shown_key", shown_key(layout, "c"));
    writer_define(writer, "c_surrogate", journalled);
    writer_define(writer, "journalled", key ? for_kind(writer, "shown", key, journalled) : none);
    if (key)
        define_search_for_surrogate(layout, journalled);
    SqlList names = sql_list(writer);
    for (guint i = 0; i < layout->key_count; i++)
        sql_add(names,
                sql_piece(writer, "as", target_column(layout, "d", FIELD_AT(layout, i)->column),
                          work_column(writer, NULL, FIELD_AT(layout, i)->column)));
    writer_define(writer, "d_key_renamed", sql_commas(names));
    return dimension_as(dim, layout);
}

static gboolean take_run(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    Listing *listing = data;
    listing->number = cursor_number(row, 0);
    listing->step = cursor_number(row, 1);
    listing->undo = undo_state_parse(listing->dim->writer, cursor_text(row, 2));
    return FALSE;
}

/* Finds the first run that wrote among those numbered so, or with `order` the last. Its number is 0 if there
 * is none. */
static gboolean find_run(Listing *listing, Range numbers, const char *order, GError **error)
{
    listing->number = 0;
    return session_read(listing->dim->session,
                        sql_statement(listing->dim->writer, "find_writing_run", "order",
                                      sql_word(listing->dim->writer, order), "most", "1",
                                      RANGE_BOUNDS(numbers)),
                        take_run, listing, error);
}

static gboolean no_longer_known(const Job *job, gint64 run, GError **error)
{
    error_set(error, ERROR_REFUSED,
              "what run %" G_GINT64_FORMAT " wrote is not known: there is no such run, it is past the job's "
              "retention, or the target was emptied since",
              run);
    return error_hint(error, "`scdd log %s` lists the runs, and `scdd show %s` the whole target", job->name,
                      job->name);
}

gboolean list_written(const Job *job, RunChoice choice, ObjectListener listener, gpointer data,
                      GError **error)
{
    g_autoptr(Store) store = open_to_read(job, NULL, error);
    const Dimension *dim = store ? open_target_alone(store, error) : NULL;
    Range on_record = {0},
          wanted = choice.run ? (Range){choice.run, choice.run} : (Range){choice.since + 1, G_MAXINT64};
    gboolean wants_newest = !choice.run && choice.since < 0;
    State state;
    if (!dim || !session_begin_steady(store->session, error) || !state_read(store, &state, error)
        || (store_has_table(store, "scdd_runs")
            && !session_read_range(store->session, sql_plain(store->writer, "run_numbers"), &on_record,
                                   error)))
        return FALSE;
    if ((!wants_newest && wanted.first < on_record.first) || choice.run > on_record.last)
        return no_longer_known(job, wanted.first, error);
    Listing listing = {.dim = with_change_columns(dim), .listener = listener, .data = data};
    while (store_has_own_table(store, "undo")) {
        if (!find_run(&listing, wanted, wants_newest ? "newest_first" : "oldest_first", error)
            || !listing.number)
            return !*error;
        if (listing.step <= state.target.undo_floor)
            return no_longer_known(job, listing.number, error);
        if (!list_run(&listing, error) || wants_newest)
            return !*error;
        wanted.first = listing.number + 1;
    }
    return TRUE;
}
