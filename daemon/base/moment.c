#include "base/moment.h"

#include "base/zone.h"

#include <string.h>
#include <time.h>

static gboolean take(const char **text, const char *any_of)
{
    if (!**text || !strchr(any_of, **text))
        return FALSE;
    ++*text;
    return TRUE;
}

static gboolean take_number(const char **text, int digits, int most, int *number)
{
    for (*number = 0; digits--; ++*text) {
        if (!g_ascii_isdigit(**text))
            return FALSE;
        *number = *number * 10 + (**text - '0');
    }
    return *number <= most;
}

static gboolean take_date(const char **text, Micros *time)
{
    int year, month, day;
    if (!(take_number(text, 4, 9999, &year) && take(text, "-") && take_number(text, 2, 12, &month)
          && take(text, "-") && take_number(text, 2, 31, &day) && g_date_valid_dmy(day, month, year)))
        return FALSE;
    enum { JULIAN_DAY_OF_1970 = 719163 };
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, day, month, year);
    *time = ((gint64)g_date_get_julian(&date) - JULIAN_DAY_OF_1970) * G_TIME_SPAN_DAY;
    return TRUE;
}

static gboolean take_clock(const char **text, Micros *time)
{
    int hour, minute, second = 0;
    if (!(take_number(text, 2, 23, &hour) && take(text, ":") && take_number(text, 2, 59, &minute)))
        return FALSE;
    gboolean has_seconds = take(text, ":");
    if (has_seconds && !take_number(text, 2, 59, &second))
        return FALSE;
    *time += hour * G_TIME_SPAN_HOUR + minute * G_TIME_SPAN_MINUTE + second * G_TIME_SPAN_SECOND;
    if (!has_seconds || !take(text, ".,"))
        return TRUE;
    const char *fraction = *text;
    for (GTimeSpan worth = G_TIME_SPAN_SECOND / 10; g_ascii_isdigit(**text); ++*text, worth /= 10)
        *time += (**text - '0') * worth;
    return *text > fraction;
}

static gboolean take_offset(const char **text, Moment *moment)
{
    take(text, " ");
    moment->zoned = TRUE;
    if (take(text, "Zz"))
        return TRUE;
    int sign = **text == '-' ? -1 : 1;
    if (!take(text, "+-"))
        return FALSE;
    /* Local mean times have seconds in their offset. */
    for (GTimeSpan worth = G_TIME_SPAN_HOUR; worth >= G_TIME_SPAN_SECOND; worth /= 60) {
        int part;
        if (!take_number(text, 2, worth == G_TIME_SPAN_HOUR ? 23 : 59, &part))
            return FALSE;
        moment->micros -= worth * sign * part;
        if (!**text)
            return TRUE;
        take(text, ":");
    }
    return FALSE;
}

/* GLib's ISO parser takes no date alone, needs seconds, and allocates; this one reads every row's time. */
gboolean moment_parse(const char *text, Moment *moment)
{
    Moment read = {.set = TRUE};
    if (!take_date(&text, &read.micros))
        return FALSE;
    if (*text && !(take(&text, "Tt ") && take_clock(&text, &read.micros)))
        return FALSE;
    if ((*text && !take_offset(&text, &read)) || *text)
        return FALSE;
    *moment = read;
    return TRUE;
}

Micros micros_cut(Micros time, GTimeSpan tick)
{
    if (micros_is_infinite(time))
        return time;
    return time - ((time % tick) + tick) % tick;
}

static gint64 whole_seconds(Micros time)
{
    return micros_cut(time, G_TIME_SPAN_SECOND) / G_TIME_SPAN_SECOND;
}

Micros moment_on_wall(Moment moment, GTimeZone *zone)
{
    if (!moment.zoned || micros_is_infinite(moment.micros))
        return moment.micros;
    return moment.micros + zone_offset(zone, whole_seconds(moment.micros)) * G_TIME_SPAN_SECOND;
}

Micros moment_in_utc(Moment moment, GTimeZone *zone)
{
    if (moment.zoned || micros_is_infinite(moment.micros))
        return moment.micros;
    gint64 seconds = whole_seconds(moment.micros);
    gint64 fraction = moment.micros - seconds * G_TIME_SPAN_SECOND;
    int interval = g_time_zone_adjust_time(zone, G_TIME_TYPE_STANDARD, &seconds);
    seconds -= g_time_zone_get_offset(zone, interval);
    return (seconds - zone_repeat_at(zone, seconds).length) * G_TIME_SPAN_SECOND + fraction;
}

Micros moment_on_steady_wall(Moment moment, GTimeZone *zone)
{
    Repeat repeat = moment.zoned ? zone_repeat_at(zone, whole_seconds(moment.micros)) : (Repeat){0};
    return repeat.length ? (repeat.from + repeat.length + repeat.offset) * G_TIME_SPAN_SECOND - 1
                         : moment_on_wall(moment, zone);
}

Micros earliest_from(Micros wall, GTimeZone *zone)
{
    gint64 first_pass = whole_seconds(moment_in_utc((Moment){.set = TRUE, .micros = wall}, zone));
    gint64 length =
        zone_offset(zone, first_pass) - zone_offset(zone, first_pass + G_TIME_SPAN_DAY / G_TIME_SPAN_SECOND);
    Repeat repeat = length > 0 ? zone_repeat_at(zone, first_pass + length) : (Repeat){0};
    return repeat.length ? MIN(wall, (repeat.from + repeat.offset) * G_TIME_SPAN_SECOND) : wall;
}

TimeText micros_format(Micros time, int digits)
{
    TimeText out;
    if (micros_is_infinite(time)) {
        g_strlcpy(out.text, time < 0 ? "-infinity" : "infinity", sizeof out.text);
        return out;
    }
    time_t seconds = whole_seconds(time);
    struct tm parts;
    gmtime_r(&seconds, &parts);
    int length = g_snprintf(out.text, sizeof out.text, "%04d-%02d-%02d %02d:%02d:%02d.%06d",
                            parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday, parts.tm_hour,
                            parts.tm_min, parts.tm_sec, (int)(time - seconds * G_TIME_SPAN_SECOND));
    int unwanted = digits < 0 ? (int)strlen(" 00:00:00.000000") : digits == 0 ? 7 : 6 - MIN(digits, 6);
    out.text[length - unwanted] = '\0';
    return out;
}

TimeText micros_show(Micros time)
{
    if (time % G_TIME_SPAN_DAY == 0)
        return micros_format(time, -1);
    return micros_format(time, time % G_TIME_SPAN_SECOND == 0 ? 0 : time % 1000 == 0 ? 3 : 6);
}

TimeText micros_iso_utc(Micros time)
{
    TimeText out = micros_format(time, 6);
    g_strdelimit(out.text, " ", 'T');
    g_strlcat(out.text, "Z", sizeof out.text);
    return out;
}

gboolean moment_parse_endless(const char *text, Moment *moment)
{
    if (g_ascii_strcasecmp(text + (*text == '-'), "infinity") != 0)
        return moment_parse(text, moment);
    *moment = (Moment){.set = TRUE, .micros = *text == '-' ? INFINITELY_EARLY : INFINITELY_LATE};
    return TRUE;
}
