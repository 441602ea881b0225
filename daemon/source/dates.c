#include "source/dates.h"

#include "base/duration.h"
#include "base/error.h"
#include "sqlgen/list.h"

static gboolean add_date(const Cursor *row, gpointer dates, GError **error)
{
    Micros date;
    return parse_database_time(cursor_text(row, 0), &date, error) && g_array_append_val(dates, date);
}

const GArray *list_dates(const Dimension *dim, GError **error)
{
    Writer *writer = dim->writer;
    GArray *dates = writer_own(writer, g_array_new(FALSE, FALSE, sizeof(Micros)), g_array_unref);
    return session_read(
               dim->session,
               sql_statement(writer, "list_snapshots", "text", sql_piece(writer, "time_text", "snapshot_at")),
               add_date, dates, error)
        ? dates
        : NULL;
}

gboolean is_past_open(const Layout *layout, Micros date)
{
    Moment open = layout->job->target.valid_to.open;
    return open.set && date >= layout_time(layout, open);
}

gboolean check_dates(const Layout *layout, const GArray *dates, const Progress *progress, GError **error)
{
    const Job *job = layout->job;
    GTimeSpan allowed = job->max_future == SPAN_UNLIMITED ? 366 * G_TIME_SPAN_DAY : job->max_future;
    for (guint i = 0; i < dates->len; i++) {
        Micros date = g_array_index(dates, Micros, i);
        if (date <= progress->snapshot_at || date - allowed <= layout->run_at || is_past_open(layout, date))
            continue;
        g_autofree char *span = duration_format(allowed);
        error_set(error, ERROR_REFUSED,
                  "%s has a snapshot of %s in column %s, more than %s after the run's time %s",
                  input_name(INPUT_AT(layout, 0)), micros_show(date).text, job->source->snapshot_at.column,
                  span, micros_show(layout->run_at).text);
        return error_hint(error,
                          "correct the date, or every earlier snapshot will be skipped; if it is right, "
                          "raise max_future or use `scdd run %s --force`",
                          job->name);
    }
    return TRUE;
}

/* The position of the first loaded date that is not before this one. */
static size_t place_of(const Progress *progress, Micros date)
{
    size_t low = 0, high = json_array_size(progress->dates);
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (json_integer_value(json_array_get(progress->dates, middle)) < date)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

gboolean find_next_loaded(const Progress *progress, Micros date, Micros *next)
{
    *next = json_integer_value(json_array_get(progress->dates, place_of(progress, date + 1)));
    return date < progress->snapshot_at;
}

/* Of the dates before this one, scdd cannot tell which were loaded. */
static Micros known_since(const Progress *progress)
{
    return progress->dates ? progress->dates_since : progress->snapshot_at;
}

static gboolean was_skipped(const Progress *progress, Micros date)
{
    const json_t *loaded = json_array_get(progress->dates, place_of(progress, date));
    return loaded && json_integer_value(loaded) > date && date > known_since(progress);
}

const GArray *dates_to_load(Writer *writer, const GArray *dates, const Progress *progress, gboolean backfill)
{
    GArray *wanted = writer_own(writer, g_array_new(FALSE, FALSE, sizeof(Micros)), g_array_unref);
    for (guint i = 0; i < dates->len; i++) {
        Micros date = g_array_index(dates, Micros, i);
        if (date >= progress->snapshot_at || (backfill && was_skipped(progress, date)))
            g_array_append_val(wanted, date);
    }
    return wanted;
}

gboolean check_backfill(const GArray *dates, const State *state, GError **error)
{
    for (guint i = 0; i < dates->len; i++) {
        Micros date = g_array_index(dates, Micros, i);
        gboolean is_unknown = date < known_since(&state->progress);
        if (!is_unknown && !(was_skipped(&state->progress, date) && date <= state->target.taken_over))
            continue;
        error_set(error, ERROR_REFUSED, "the snapshot of %s cannot be backfilled: %s %s",
                  micros_show(date).text,
                  is_unknown ? "an earlier release did not note which dates it loaded before"
                             : "the history that scdd took over is final, and goes to",
                  micros_show(is_unknown ? known_since(&state->progress) : state->target.taken_over).text);
        return error_hint(error, "leave such dates out with source.where");
    }
    return TRUE;
}

const char *name_skipped_dates(const Dimension *dim, const GArray *dates, const Progress *progress)
{
    enum { MOST_NAMED = 10 };
    Writer *writer = dim->writer;
    SqlList skipped = sql_list(writer);
    for (guint i = 0; i < dates->len && skipped.items->len <= MOST_NAMED; i++)
        if (was_skipped(progress, g_array_index(dates, Micros, i)))
            sql_add(skipped,
                    skipped.items->len < MOST_NAMED
                        ? sql_format(writer, "%s", micros_show(g_array_index(dates, Micros, i)).text)
                        : "...");
    return skipped.items->len
        ? sql_format(writer,
                     "skipped the snapshot of %s, which was never loaded, because that of %s is loaded "
                     "already; `scdd run %s --backfill` loads older ones",
                     sql_join(skipped, ", "), micros_show(progress->snapshot_at).text, dim->job->name)
        : NULL;
}

void note_date(Writer *writer, Micros date, Progress *progress)
{
    if (date == progress->snapshot_at)
        return;
    progress->dates_since = known_since(progress);
    progress->dates = state_keep(writer, progress->dates ? json_copy(progress->dates) : json_array());
    json_array_insert_new(progress->dates, place_of(progress, date), json_integer(date));
    progress->snapshot_at = MAX(progress->snapshot_at, date);
}

Progress with_dates_of(Writer *writer, Progress restored, const Progress *now, const json_t *backfilled)
{
    json_t *dates = state_keep(writer, json_array());
    for (size_t i = 0; i < json_array_size(now->dates); i++) {
        json_t *date = json_array_get(now->dates, i);
        if (json_integer_value(date) <= restored.snapshot_at
            && !json_object_get(backfilled, number_text(json_integer_value(date)).text))
            json_array_append(dates, date);
    }
    restored.dates = json_array_size(dates) ? dates : NULL;
    return restored;
}
