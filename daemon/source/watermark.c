#include "source/watermark.h"

#include "base/names.h"
#include "layout/columns.h"
#include "layout/keys.h"
#include "layout/reading.h"
#include "source/checksum.h"
#include "source/convert.h"
#include "sqlgen/joined.h"
#include "store/lock.h"
#include "store/work.h"

#include <math.h>
#include <string.h>

static gboolean watermark_is_time(const Input *input)
{
    return !input->watermark->unit
        && (kind_is_time(input->watermark->kind) || input->watermark == input->time
            || input->source->watermark.overlap_span);
}

static const char *watermark_value(Writer *writer, const Input *input)
{
    const char *value = raw_column(writer, "r", input, input->watermark);
    gboolean is_text =
        dialect_can(writer_dialect(writer), "times_are_text") || kind_is_text(input->watermark->kind);
    if (input->watermark->unit)
        return count_in(writer, input->watermark, value);
    return watermark_is_time(input) && is_text ? sql_piece(writer, "read_watermark", value) : value;
}

static const char *watermark_literal(Writer *writer, GTimeZone *zone, const Input *input,
                                     const char *watermark)
{
    const Column *column = input->watermark;
    Moment time;
    /* `zone` is only given for the bound to read from. A wall clock may yet go back. */
    if (watermark_is_time(input) && moment_parse(watermark, &time)) {
        Micros from = zone && !time.zoned ? earliest_from(time.micros, zone) : time.micros;
        /* The other database compares a text with an offset in UTC, which was put on the wall here. */
        if (zone && !time.zoned && input->source->connection && !input->remote
            && dialect_can(writer_dialect(writer), "times_are_text"))
            from = MIN(from, moment_in_utc(time, zone));
        if (zone && time.zoned && column->kind == KIND_ZONED
            && !dialect_piece(writer_dialect(writer), "zoned_time_type"))
            from = MIN(from, earliest_from(moment_on_wall(time, zone), zone));
        return sql_piece(
            writer, time.zoned && !column->holds_utc ? "utc_literal" : "time_literal",
            micros_format(MAX(from - (zone ? input->source->watermark.overlap_span : 0), FIRST_DAY), 6).text);
    }
    if (column->kind == KIND_BINARY)
        return sql_piece(writer, "imported_binary", sql_text(writer, watermark));
    char *end = NULL;
    g_ascii_strtod(watermark, &end);
    if ((kind_is_text(column->kind) && !column->unit) || *end
        || !g_ascii_isdigit(watermark[*watermark == '-']))
        return sql_text(writer, watermark);
    if (column->kind == KIND_FLOAT && *column->type)
        watermark = sql_piece(writer, "number_for",
                              strpbrk(watermark, "eE") ? watermark : sql_format(writer, "%se0", watermark),
                              g_ascii_strncasecmp(column->type, "float", 5) == 0 ? "FLOAT"
                                  : column->digits                               ? "DOUBLE"
                                                                                 : column->type);
    double overlap = zone ? input->source->watermark.overlap_number : 0;
    if (zone && column->unit)
        overlap += ceil((double)input->source->watermark.overlap_span / (double)column->unit);
    return overlap ? sql_format(writer, "(%s - %.17g)", watermark, overlap)
                   : sql_format(writer, "(%s)", watermark);
}

const char *source_unread(const Session *session, const Input *input, const char *watermark)
{
    Writer *writer = session->writer;
    return watermark ? sql_piece(writer, "null_or_at_least", watermark_value(writer, input),
                                 watermark_literal(writer, session->job->timezone, input, watermark))
                     : sql_word(writer, "always");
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

const char *read_as(Writer *writer, const Source *source)
{
    const char *text = sql_format(writer, "%s\n--\n%s", source->query ? source->query : "",
                                  source->where ? source->where : "");
    return sql_format(
        writer, "%.16s",
        (char *)writer_own(writer, g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1), g_free));
}

/* Whether the column's values are instants that this engine shows in UTC, without saying so. */
static gboolean is_bare_utc(const Dimension *dim, const Input *input)
{
    return input->remote && input->remote->input->watermark->kind == KIND_ZONED
        && !dialect_piece(dim->session->dialect, "zoned_time_type");
}

gboolean read_ceiling(const Dimension *dim, const Input *input, const char **ceiling, GError **error)
{
    Moment now;
    *ceiling = NULL;
    if (!input->watermark || !(watermark_is_time(input) || input->watermark->unit))
        return TRUE;
    if (!read_clock(input->remote ? input->remote->session : dim->session, (Moment){0}, &now, error))
        return FALSE;
    if (input->watermark->unit)
        return (*ceiling = sql_number(dim->writer, now.micros / input->watermark->unit)) != NULL;
    gboolean in_utc = is_bare_utc(dim, input)
        || (input->watermark->kind == KIND_ZONED
            && (dim->layout->shifts_zone || dialect_piece(dim->session->dialect, "zoned_time_type")));
    Micros wall = moment_on_wall(now, dim->job->timezone);
    /* Texts with an offset are compared in UTC, and those without as they are. */
    gboolean is_text = session_can(dim->session, "times_are_text")
        || (kind_is_text(input->watermark->kind) && session_can(dim->session, "reads_offsets_as_utc"));
    *ceiling = sql_format(dim->writer, "%s%s",
                          micros_format(in_utc        ? now.micros
                                            : is_text ? MIN(wall, now.micros)
                                                      : wall,
                                        6)
                              .text,
                          in_utc ? "Z" : "");
    return TRUE;
}

gboolean is_past_ceiling(const char *watermark, const char *ceiling)
{
    Moment stored, now;
    return watermark && ceiling && moment_parse(ceiling, &now)
        && (moment_parse(watermark, &stored) ? stored.micros > now.micros + G_TIME_SPAN_DAY
                                             : g_str_equal(watermark, "infinity"));
}

gboolean drop_old_rows(const Dimension *dim, const Input *input, const char *watermark, GError **error)
{
    const Layout *layout = dim->layout;
    Writer *writer = dim->writer;
    SqlList known = sql_list(writer);
    sql_add(known, sql_piece(writer, "not", work_has_key(layout, "s")));
    sql_add(known,
            layout->target->exists ? sql_piece(writer, "key_has_version", target_key_equals(layout, "d", "s"),
                                               sql_word(writer, "always"))
                                   : NULL);
    if (!list_raw_rows(dim, input, sql_piece(writer, "not", source_unread(dim->session, input, watermark)),
                       sql_any(known), &(gint64){0}, error))
        return FALSE;
    Joined drop = joined_to(writer, sql_plain(writer, "drop_old_rows"), work_table(dim, WORK_RAW),
                            sql_piece(writer, "equal", "d.n", "c.listed"));
    return session_do(dim->session, joined_delete(&drop), error);
}

static Statement *highest_watermark(const Layout *layout, const Input *input, const char *watermark,
                                    const char *ceiling)
{
    Writer *writer = layout->writer;
    const char *value = watermark_value(writer, input);
    SqlList beyond = sql_list(writer);
    sql_add(beyond,
            watermark ? sql_piece(writer, "less", watermark_literal(writer, NULL, input, watermark), value)
                      : NULL);
    sql_add(beyond,
            ceiling ? sql_piece(writer, "at_least", watermark_literal(writer, NULL, input, ceiling), value)
                    : NULL);
    return sql_statement(
        writer, "highest_watermark", "highest",
        for_kind(writer, "shown", input->watermark, for_kind(writer, "highest", input->watermark, value)),
        "beyond", sql_all(beyond));
}

gboolean advance_watermark(const Dimension *dim, const Input *input, const char *watermark,
                           const char *ceiling, Progress *progress, GError **error)
{
    char *highest = NULL;
    if (!input->watermark)
        return TRUE;
    if (!session_text(dim->session, highest_watermark(dim->layout, input, watermark, ceiling), &highest,
                      error))
        return FALSE;
    progress->watermark = highest
        ? sql_format(dim->writer, "%s%s", (char *)writer_own(dim->writer, highest, g_free),
                     is_bare_utc(dim, input) ? "Z" : "")
        : watermark;
    progress->watermark_of = writer_own(dim->writer, watermark_origin(input->source), g_free);
    progress->read_as = read_as(dim->writer, input->source);
    if (dim->job->schedule.kind != SCHEDULE_POLL || input->remote)
        return TRUE;
    /* What a probe will see until somebody writes to the source. */
    progress->checksum = read_checksum(
        dim->session, input, work_table(dim, WORK_RAW),
        sql_piece(dim->writer, "both",
                  sql_piece(dim->writer, "equal", "r.part", sql_number(dim->writer, input->part)),
                  source_unread(dim->session, input, progress->watermark)),
        error);
    return progress->checksum != NULL;
}
