#include "source/watermark.h"

#include "base/names.h"
#include "layout/columns.h"
#include "source/checksum.h"
#include "store/work.h"

static gboolean watermark_is_time(const Input *input)
{
    return kind_is_time(input->watermark->kind) || input->watermark == input->time
        || input->source->watermark.overlap_span;
}

static const char *watermark_value(Writer *writer, const Input *input)
{
    const char *value = raw_column(writer, "r", input, input->watermark);
    gboolean is_text =
        dialect_can(writer_dialect(writer), "times_are_text") || kind_is_text(input->watermark->kind);
    return watermark_is_time(input) && is_text ? sql_piece(writer, "read_watermark", value) : value;
}

static const char *watermark_literal(Writer *writer, const Input *input, const char *watermark,
                                     gboolean less_overlap)
{
    Moment time;
    if (watermark_is_time(input) && moment_parse(watermark, &time))
        return sql_piece(
            writer, time.zoned ? "utc_literal" : "time_literal",
            micros_format(time.micros - (less_overlap ? input->source->watermark.overlap_span : 0), 6).text);
    char *end = NULL;
    g_ascii_strtod(watermark, &end);
    if (kind_is_text(input->watermark->kind) || *end || !g_ascii_isdigit(watermark[*watermark == '-']))
        return sql_text(writer, watermark);
    double overlap = less_overlap ? input->source->watermark.overlap_number : 0;
    return sql_format(writer, "(%s - %.15g)", watermark, overlap);
}

const char *source_unread(Writer *writer, const Input *input, const char *watermark)
{
    if (!watermark)
        return sql_word(writer, "always");
    return sql_piece(writer, "null_or_at_least", watermark_value(writer, input),
                     watermark_literal(writer, input, watermark, TRUE));
}

static char *watermark_origin(const Source *source)
{
    g_autofree char *origin =
        g_strconcat(source->table ? source->table : "", ".", source->watermark.column, NULL);
    return names_fold(origin);
}

const char *stored_watermark(const Source *source, const Progress *progress)
{
    g_autofree char *origin = source && source->watermark.column ? watermark_origin(source) : NULL;
    return origin && g_strcmp0(progress->watermark_of, origin) == 0 ? progress->watermark : NULL;
}

static Statement *highest_watermark(const Layout *layout, const char *watermark)
{
    Writer *writer = layout->writer;
    const Input *input = INPUT_AT(layout, 0);
    const char *value = watermark_value(writer, input);
    const char *beyond = watermark
        ? sql_piece(writer, "less", watermark_literal(writer, input, watermark, FALSE), value)
        : sql_word(writer, "always");
    const char *highest = sql_piece(writer, "highest", value);
    return sql_statement(writer, "highest_watermark", "highest",
                         for_kind(writer, "shown", input->watermark, highest), "beyond", beyond);
}

gboolean advance_watermark(const Dimension *dim, const char *watermark, Progress *progress, GError **error)
{
    const Input *input = INPUT_AT(dim->layout, 0);
    char *highest = NULL;
    if (!input->watermark)
        return TRUE;
    if (!session_text(dim->session, highest_watermark(dim->layout, watermark), &highest, error))
        return FALSE;
    progress->watermark = highest ? writer_own(dim->writer, highest, g_free) : watermark;
    progress->watermark_of = writer_own(dim->writer, watermark_origin(input->source), g_free);
    if (dim->job->schedule.kind != SCHEDULE_POLL || input->remote)
        return TRUE;
    /* What a probe will see until somebody writes to the source. */
    progress->checksum = read_checksum(dim->session, input, work_table(dim, WORK_RAW),
                                       source_unread(dim->writer, input, progress->watermark), error);
    return progress->checksum != NULL;
}
