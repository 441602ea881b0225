#include "base/cron.h"
#include "base/duration.h"
#include "base/error.h"
#include "base/names.h"
#include "config/text_types.h"
#include "model/job.h"

#include <math.h>
#include <string.h>

static json_t *take_frozen(char *text)
{
    json_t *frozen = text_to_frozen(text);
    g_free(text);
    return frozen;
}

static int index_of_word(const char *const *words, const char *word)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(words[i], word) == 0)
            return i;
    return -1;
}

static gboolean read_boolean(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                             GError **error)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", NULL};
    int index = index_of_word(words, node->text);
    *(gboolean *)slot = index % 2 == 1;
    return index >= 0 || reader_expected(reader, node, "true or false", error);
}

static json_t *write_boolean(const Field *field G_GNUC_UNUSED, const void *slot)
{
    return *(const gboolean *)slot ? json_string("true") : NULL;
}

static gboolean read_choice(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    int index = index_of_word(field->choices, node->text);
    if (index >= 0) {
        *(unsigned *)slot = field->least + index;
        return TRUE;
    }
    g_autofree char *list = g_strjoinv(", ", (GStrv)field->choices);
    g_autofree char *wanted = g_strconcat("one of ", list, NULL);
    reader_expected(reader, node, wanted, error);
    const char *nearest = names_nearest(node->text, field->choices);
    return nearest && error_hint(error, "did you mean \"%s\"?", nearest);
}

static json_t *write_choice(const Field *field, const void *slot)
{
    gint64 index = *(const unsigned *)slot - field->least;
    return index < 0 ? NULL : json_string(field->choices[index]);
}

/* A number that is not negative, with "_" between digits if wished. Gives what follows it, or NULL. */
static const char *parse_number(const char *text, double *number)
{
    size_t length = strspn(text, G_CSET_DIGITS "_.eE+-");
    g_autoptr(GString) digits = g_string_new(NULL);
    for (size_t i = 0; i < length; i++)
        if (text[i] != '_')
            g_string_append_c(digits, text[i]);
    char *end;
    *number = g_ascii_strtod(digits->str, &end);
    gboolean valid = (g_ascii_isdigit(*text) || *text == '.') && !*end && isfinite(*number);
    return valid ? text + length + strspn(text + length, " ") : NULL;
}

/* "1.000" is a thousand to some and one to others, so a count has no point. */
static gboolean parse_count(const char *text, double *count)
{
    const char *rest = parse_number(text, count);
    return rest && !*rest && !strchr(text, '.') && *count == floor(*count);
}

static char *format_number(double number, const char *suffix)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strconcat(g_ascii_dtostr(digits, sizeof digits, number), suffix, NULL);
}

static gboolean read_integer(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    double count;
    if (parse_count(node->text, &count) && count >= (double)field->least && count <= (double)field->most) {
        *(gint64 *)slot = (gint64)count;
        return TRUE;
    }
    g_autofree char *wanted = g_strdup_printf("a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT,
                                              field->least, field->most);
    return reader_expected(reader, node, wanted, error);
}

static json_t *write_integer(const Field *field G_GNUC_UNUSED, const void *slot)
{
    return take_frozen(g_strdup_printf("%" G_GINT64_FORMAT, *(const gint64 *)slot));
}

static gboolean read_limit(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                           GError **error)
{
    const double most = 1e15; /* every count up to here is exact */
    Limit *limit = slot;
    limit->set = TRUE;
    limit->percent = g_strcmp0(parse_number(node->text, &limit->amount), "%") == 0;
    return ((limit->percent || parse_count(node->text, &limit->amount)) && limit->amount <= most)
        || reader_expected(reader, node, "a count such as 500, or a percentage such as 2.5%", error);
}

static json_t *write_limit(const Field *field G_GNUC_UNUSED, const void *slot)
{
    const Limit *limit = slot;
    return limit->set ? take_frozen(format_number(limit->amount, limit->percent ? "%" : "")) : NULL;
}

static gboolean read_duration(Reader *reader, const Field *field, const Node *node, void *slot,
                              GError **error)
{
    GTimeSpan *span = slot;
    if (field->flags & FIELD_MAY_BE_ENDLESS && g_ascii_strcasecmp(node->text, "none") == 0) {
        *span = SPAN_UNLIMITED;
        return TRUE;
    }
    if (!duration_parse(node->text, span)) {
        reader_expected(reader, node, "a duration", error);
        return error_hint(error, "write a number and a unit, up to 1000 years: 500ms, 5s, 15m, 2h or 90d");
    }
    g_autofree char *least = duration_format(field->least);
    g_autofree char *wanted = g_strconcat("at least ", least, NULL);
    return *span >= field->least || reader_expected(reader, node, wanted, error);
}

static json_t *write_duration(const Field *field G_GNUC_UNUSED, const void *slot)
{
    GTimeSpan span = *(const GTimeSpan *)slot;
    return span == SPAN_UNLIMITED ? NULL : take_frozen(duration_format(span));
}

/* An offset can carry a time past the years that databases, and a frozen job, can hold. */
static gboolean is_writable(Moment moment)
{
    Moment again;
    return moment_parse_endless(micros_format(moment.micros, 6).text, &again);
}

static gboolean read_moment(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                            GError **error)
{
    if (moment_parse_endless(node->text, slot) && is_writable(*(Moment *)slot))
        return TRUE;
    reader_expected(reader, node, "a date or a time", error);
    return error_hint(error,
                      "write it in ISO 8601, in the years 1 to 9999: 2050-12-31 or 2050-12-31 23:59:59");
}

static json_t *write_moment(const Field *field G_GNUC_UNUSED, const void *slot)
{
    const Moment *moment = slot;
    if (!moment->set)
        return NULL;
    return json_string((moment->zoned ? micros_iso_utc(moment->micros) : micros_show(moment->micros)).text);
}

static gboolean read_overlap(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                             GError **error)
{
    Source *source = slot;
    double number;
    if (g_strcmp0(parse_number(node->text, &number), "") == 0) {
        source->watermark.overlap_number = number;
        return TRUE;
    }
    return duration_parse(node->text, &source->watermark.overlap_span)
        || reader_expected(reader, node, "a duration such as 5m or, for a numeric column, a number", error);
}

static json_t *write_overlap(const Field *field, const void *slot)
{
    const Source *source = slot;
    if (source->watermark.overlap_span)
        return write_duration(field, &source->watermark.overlap_span);
    return source->watermark.overlap_number > 0
        ? take_frozen(format_number(source->watermark.overlap_number, ""))
        : NULL;
}

static gboolean read_trigger(Reader *reader, const Field *field, const Node *node, void *slot, GError **error)
{
    static const Field interval = {.least = G_TIME_SPAN_MILLISECOND};
    Schedule *schedule = slot;
    if (schedule->kind != SCHEDULE_NONE)
        return reader_error(reader, node, error, "schedule takes only one of poll, every and cron");
    schedule->kind = (ScheduleKind)field->least;
    if (schedule->kind != SCHEDULE_CRON)
        return read_duration(reader, &interval, node, &schedule->interval, error);
    if (node->kind != NODE_TEXT)
        return reader_expected(reader, node, "a cron expression in quotes", error);
    schedule->cron = g_strstrip(g_strdup(node->text));
    Cron cron;
    if (cron_parse(schedule->cron, &cron, error))
        return TRUE;
    g_prefix_error(error, "%s %s: ", reader->keys->str, node_shown(node).text);
    return reader_locate(reader, node, error);
}

static json_t *write_trigger(const Field *field, const void *slot)
{
    const Schedule *schedule = slot;
    if (schedule->kind != field->least)
        return NULL;
    return schedule->cron ? text_to_frozen(schedule->cron) : write_duration(field, &schedule->interval);
}

const FieldType type_boolean = {read_boolean, write_boolean};
const FieldType type_choice = {read_choice, write_choice};
const FieldType type_integer = {read_integer, write_integer};
const FieldType type_limit = {read_limit, write_limit};
const FieldType type_duration = {read_duration, write_duration};
const FieldType type_moment = {read_moment, write_moment};
const FieldType type_overlap = {read_overlap, write_overlap};
const FieldType type_trigger = {read_trigger, write_trigger};
