#include "command/poll_cost.h"

#include "base/duration.h"
#include "session/catalog.h"
#include "source/relation.h"

/* A probe reads about this many rows in a fiftieth of a second. */
enum { CHEAP_ROWS_A_SECOND = 10000 };

static gboolean has_indexed_watermark(Session *session, const Input *input, gboolean *indexed, GError **error)
{
    if (!input->watermark)
        return TRUE;
    g_autoptr(Table) table = table_copy(input->base);
    if (!catalog_describe_indexes(session, table, error))
        return FALSE;
    const Column *column = table_column(table, input->watermark->name);
    *indexed = column && table_has_index_led_by(table, column);
    return TRUE;
}

static const char *other_cure(Writer *writer, const Input *input)
{
    if (input->watermark)
        return sql_format(writer, "create an index on %s", input->watermark->name);
    return input->source->mode == MODE_CHANGES
        ? "use `after_load: delete` or a `watermark` on an indexed column"
        : "start the job with `scdd trigger` after each extract";
}

static gboolean warn_of_input(Session *session, const Input *input, GPtrArray *warnings, GError **error)
{
    Writer *writer = session->writer;
    gboolean indexed = FALSE;
    gint64 rows = 0;
    /* The indexes behind a query are not known, so its watermark is taken to have one. */
    if (input->source->after_load == AFTER_LOAD_DELETE || (input->watermark && !input->table))
        return TRUE;
    if (!has_indexed_watermark(session, input, &indexed, error)
        || (!indexed
            && !session_number(session,
                               sql_statement(writer, "count_rows", "table", source_relation(writer, input)),
                               &rows, error)))
        return FALSE;
    if (rows * (G_TIME_SPAN_SECOND / CHEAP_ROWS_A_SECOND) <= session->job->schedule.interval)
        return TRUE;
    g_autofree char *enough =
        duration_format((rows + CHEAP_ROWS_A_SECOND - 1) / CHEAP_ROWS_A_SECOND * G_TIME_SPAN_SECOND);
    g_ptr_array_add(warnings,
                    g_strdup_printf("each poll reads all %" G_GINT64_FORMAT
                                    " rows of %s, even when none has changed\n"
                                    "hint: %s, or set `poll: %s`",
                                    rows, input_name(input), other_cure(writer, input), enough));
    return TRUE;
}

gboolean warn_of_poll_cost(const Dimension *dim, GPtrArray *warnings, GError **error)
{
    for (guint i = 0; dim->job->schedule.kind == SCHEDULE_POLL && i < dim->layout->inputs->len; i++) {
        const Input *input = INPUT_AT(dim->layout, i);
        const Remote *remote = input->remote;
        if (!warn_of_input(remote ? remote->session : dim->session, remote ? remote->input : input, warnings,
                           error))
            return FALSE;
    }
    return TRUE;
}
