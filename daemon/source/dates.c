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
                  input_name(INPUT_AT(layout, 0)), micros_show(date).text, job->source->snapshot_at, span,
                  micros_show(layout->run_at).text);
        return error_hint(error,
                          "correct the date, or every earlier snapshot will be skipped; if it is right, "
                          "raise max_future or use `scdd run %s --force`",
                          job->name);
    }
    return TRUE;
}

const char *name_skipped_dates(Writer *writer, const GArray *dates, const Progress *progress)
{
    enum { MOST_NAMED = 10 };
    SqlList skipped = sql_list(writer);
    for (guint i = 0, next = 0; i < dates->len && skipped.items->len <= MOST_NAMED; i++) {
        Micros date = g_array_index(dates, Micros, i);
        while (next < json_array_size(progress->dates)
               && json_integer_value(json_array_get(progress->dates, next)) < date)
            next++;
        const json_t *loaded = json_array_get(progress->dates, next);
        if (loaded && json_integer_value(loaded) > date && date > progress->dates_since)
            sql_add(skipped,
                    skipped.items->len < MOST_NAMED ? sql_format(writer, "%s", micros_show(date).text)
                                                    : "...");
    }
    return skipped.items->len ? sql_format(
               writer,
               "skipped the snapshot of %s, which was never loaded, because that of %s is loaded already",
               sql_join(skipped, ", "), micros_show(progress->snapshot_at).text)
                              : NULL;
}

void note_date(Writer *writer, Micros date, Progress *progress)
{
    if (date == progress->snapshot_at)
        return;
    progress->dates_since = progress->dates ? progress->dates_since : progress->snapshot_at;
    progress->dates = state_keep(writer, progress->dates ? json_copy(progress->dates) : json_array());
    json_array_append_new(progress->dates, json_integer(date));
    progress->snapshot_at = date;
}

Progress with_dates_of(Writer *writer, Progress restored, const Progress *now)
{
    json_t *dates = state_keep(writer, json_array());
    for (size_t i = 0; i < json_array_size(now->dates); i++)
        if (json_integer_value(json_array_get(now->dates, i)) <= restored.snapshot_at)
            json_array_append(dates, json_array_get(now->dates, i));
    restored.dates = json_array_size(dates) ? dates : NULL;
    return restored;
}
