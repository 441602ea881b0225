#include "source/fitness.h"

#include <math.h>
#include <string.h>

/* The places of a decimal number's first and last digit that is not 0, where units are place 0. */
static gboolean find_places(const char *text, gint64 *highest, gint64 *lowest)
{
    const char *start = text + (*text == '-'), *point = start + strspn(start, G_CSET_DIGITS);
    const char *end = *point == '.' ? point + 1 + strspn(point + 1, G_CSET_DIGITS) : point;
    char *rest = (char *)end;
    gint64 exponent = *end == 'e' || *end == 'E' ? g_ascii_strtoll(end + 1, &rest, 10) : 0;
    *highest = G_MININT, *lowest = 0;
    for (const char *digit = start; digit < end; digit++)
        if (*digit != '0' && *digit != '.') {
            *lowest = point - digit - (digit < point) + CLAMP(exponent, -G_MAXSHORT, G_MAXSHORT);
            *highest = MAX(*highest, *lowest);
        }
    return point > start && !*rest;
}

static gboolean decimal_fits(const Column *column, const char *text)
{
    const char *open = strchr(column->type, '(');
    gint64 highest, lowest;
    return find_places(text, &highest, &lowest)
        && (!open
            || (highest < g_ascii_strtoll(open + 1, NULL, 10) - column->digits && -lowest <= column->digits));
}

static const char *as_float(const Landing *landing, const char *text)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (!*text || *end || strpbrk(text, "xX "))
        return NULL;
    if (isfinite(number))
        return text;
    return !dialect_can(landing->dialect, "holds_infinity") ? NULL
        : isnan(number)                                     ? "NaN"
        : number > 0                                        ? "Infinity"
                                                            : "-Infinity";
}

static const char *as_time(const Landing *landing, const char *text, TimeText *room)
{
    Moment time;
    const char *point = strchr(text, '.');
    size_t digits = point ? strspn(point + 1, G_CSET_DIGITS) : 0;
    if (!moment_parse(text, &time))
        return NULL;
    if (landing->column->kind == KIND_ZONED)
        return text;
    Micros wall = landing->dates_rows ? moment_on_steady_wall(time, landing->zone)
                                      : moment_on_wall(time, landing->zone);
    gboolean is_date = landing->column->kind == KIND_DATE;
    gboolean is_cut =
        (digits > 6 && strspn(point + 7, "0") < digits - 6) || (is_date && wall % G_TIME_SPAN_DAY);
    *room = micros_format(wall, is_date ? -1 : 6);
    return (is_cut && !landing->dates_rows) || wall < FIRST_DAY || wall > LAST_MOMENT ? NULL : room->text;
}

const char *fit_value(const Landing *landing, const char *text, gsize length, TimeText *room)
{
    const Column *column = landing->column;
    gboolean has_zero = strlen(text) < length;
    if (column->kind == KIND_BINARY)
        return strspn(text, "0123456789abcdefABCDEF") == length ? text : NULL;
    for (const char *stretch = text; stretch < text + length; stretch += strlen(stretch) + 1)
        if (!g_utf8_validate(stretch, -1, NULL))
            return NULL;
    if (has_zero && !(kind_is_text(column->kind) && dialect_can(landing->dialect, "texts_hold_zeros")))
        return NULL;
    if (landing->same_engine || dialect_can(landing->dialect, "loose_types"))
        return text;
    switch (column->kind) {
    case KIND_INTEGER:
        return g_ascii_string_to_signed(text, 10, G_MININT64, G_MAXINT64, NULL, NULL) ? text : NULL;
    case KIND_DECIMAL:
        return decimal_fits(column, text) ? text : NULL;
    case KIND_FLOAT:
        return as_float(landing, text);
    case KIND_BOOLEAN:
        return g_str_equal(text, "0") || g_str_equal(text, "1") ? text : NULL;
    default:
        if (kind_is_time(column->kind))
            return as_time(landing, text, room);
        return !column->length || (gint64)length <= column->length
                || (!column->length_in_bytes && g_utf8_strlen(text, -1) <= column->length)
            ? text
            : NULL;
    }
}
