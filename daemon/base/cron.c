#include "base/cron.h"

#include "base/error.h"

#include <string.h>
#include <time.h>

typedef struct {
    const char *title;
    guint least;
    guint most;
    const char *const *names; /* of the values from `least` on, or NULL */
} CronField;

static const char *const month_names[] = {"january",  "february", "march",  "april",     "may",
                                          "june",     "july",     "august", "september", "october",
                                          "november", "december", NULL};
static const char *const weekday_names[] = {"sunday",   "monday", "tuesday",  "wednesday",
                                            "thursday", "friday", "saturday", NULL};

enum { MINUTE, HOUR, DAY, MONTH, WEEKDAY, FIELDS };
enum { LATE_SUNDAY = 7 };

static const CronField fields[FIELDS] = {
    {"minute", 0, 59, NULL},
    {"hour", 0, 23, NULL},
    {"day of the month", 1, 31, NULL},
    {"month", 1, 12, month_names},
    {"day of the week", 0, LATE_SUNDAY, weekday_names},
};

static gboolean has(guint64 set, int value)
{
    return (set >> value & 1) != 0;
}

static gboolean read_number(const char *text, guint least, guint most, guint *value)
{
    guint64 number = 0;
    gboolean valid = g_ascii_string_to_unsigned(text, 10, least, most, &number, NULL);
    *value = (guint)number;
    return valid;
}

static gboolean read_value(const CronField *field, const char *text, guint *value, GError **error)
{
    size_t length = strlen(text);
    for (guint i = 0; length >= 3 && field->names && field->names[i]; i++)
        if (g_ascii_strncasecmp(text, field->names[i], length) == 0) {
            *value = field->least + i;
            return TRUE;
        }
    return read_number(text, field->least, field->most, value)
        || error_set(error, ERROR_WRONG, "the %s must be from %u to %u%s, not \"%.40s\"", field->title,
                     field->least, field->most, field->names ? " or a name" : "", text);
}

/* Ends `text` at the separator, and gives what followed it. */
static char *cut_at(char *text, char separator)
{
    char *at = strchr(text, separator);
    if (at)
        *at++ = '\0';
    return at;
}

static gboolean read_range(const CronField *field, char *text, guint64 *set, GError **error)
{
    char *step_text = cut_at(text, '/');
    guint first = field->least, last = field->most, step = 1, values = last - first + 1;
    if (step_text && !read_number(step_text, 1, values, &step))
        return error_set(error, ERROR_WRONG, "the step of the %s must be from 1 to %u, not \"%.40s\"",
                         field->title, values, step_text);
    if (!g_str_equal(text, "*")) {
        char *last_text = cut_at(text, '-');
        if (!read_value(field, text, &first, error)
            || (last_text && !read_value(field, last_text, &last, error)))
            return FALSE;
        if (!last_text && !step_text)
            last = first;
        if (field == &fields[WEEKDAY] && first && !last)
            last = LATE_SUNDAY;
        if (last < first) {
            error_set(error, ERROR_WRONG, "the range %.40s-%.40s of the %s runs backwards", text, last_text,
                      field->title);
            return error_hint(error, "write it as two ranges: %u-%u,%u-%u", first, field->most, field->least,
                              last);
        }
    }
    for (guint value = first; value <= last; value += step)
        *set |= G_GUINT64_CONSTANT(1) << value;
    return TRUE;
}

static gboolean read_list(const CronField *field, char *text, guint64 *set, GError **error)
{
    for (char *rest; text; text = rest) {
        rest = cut_at(text, ',');
        if (!read_range(field, text, set, error))
            return FALSE;
    }
    return TRUE;
}

static const char *spell_out(const char *text)
{
    static const char *const words[][2] = {
        {"@hourly", "0 * * * *"},   {"@daily", "0 0 * * *"},   {"@midnight", "0 0 * * *"},
        {"@weekly", "0 0 * * 0"},   {"@monthly", "0 0 1 * *"}, {"@yearly", "0 0 1 1 *"},
        {"@annually", "0 0 1 1 *"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (g_ascii_strcasecmp(text, words[i][0]) == 0)
            return words[i][1];
    return text;
}

/* Every date falls on every day of the week in some year, so only the months' lengths can rule all out. */
static gboolean ever_fires(const Cron *cron)
{
    enum { A_LEAP_YEAR = 2000 };
    for (int month = 1; month <= 12; month++)
        for (int day = 1; day <= g_date_get_days_in_month(month, A_LEAP_YEAR); day++)
            if (has(cron->months, month) && has(cron->days, day))
                return TRUE;
    return cron->either_day;
}

gboolean cron_parse(const char *text, Cron *cron, GError **error)
{
    g_autofree char *stripped = g_strstrip(g_strdup(text));
    g_autofree char *line = g_strdup(spell_out(stripped));
    char *words[FIELDS], *rest = NULL;
    guint count = 0;
    for (char *word = strtok_r(line, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest), count++)
        words[MIN(count, FIELDS - 1)] = word;
    if (count != FIELDS) {
        error_set(error, ERROR_WRONG, "a cron expression has five fields, and this one has %u", count);
        return error_hint(error,
                          "write minute, hour, day of the month, month and day of the week, as in "
                          "\"30 2 * * mon-fri\", or one of @hourly, @daily, @weekly, @monthly, @yearly");
    }
    guint64 sets[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++)
        if (!read_list(&fields[i], words[i], &sets[i], error))
            return FALSE;
    *cron = (Cron){
        .minutes = sets[MINUTE],
        .hours = sets[HOUR],
        .days = sets[DAY],
        .months = sets[MONTH],
        .weekdays = sets[WEEKDAY] | has(sets[WEEKDAY], LATE_SUNDAY),
        .either_day = *words[DAY] != '*' && *words[WEEKDAY] != '*',
    };
    return ever_fires(cron)
        || error_set(error, ERROR_WRONG,
                     "the cron expression never fires: none of its months has such a day");
}

static gboolean date_matches(const Cron *cron, const struct tm *parts)
{
    gboolean day = has(cron->days, parts->tm_mday), weekday = has(cron->weekdays, parts->tm_wday);
    return has(cron->months, parts->tm_mon + 1) && (cron->either_day ? day || weekday : day && weekday);
}

static Micros on_wall(Micros utc, GTimeZone *zone)
{
    return moment_on_wall((Moment){.set = TRUE, .zoned = TRUE, .micros = utc}, zone);
}

/* When the clocks first show `wall`, or jump past it. The first of two has the day before's offset. */
static Micros first_reached(Micros wall, GTimeZone *zone)
{
    Micros day_before = wall - G_TIME_SPAN_DAY;
    Micros utc = wall - (on_wall(day_before, zone) - day_before);
    return on_wall(utc, zone) == wall ? utc : moment_in_utc((Moment){.set = TRUE, .micros = wall}, zone);
}

static Micros next_multiple(Micros time, GTimeSpan tick)
{
    return micros_cut(time, tick) + tick;
}

Micros cron_next(const Cron *cron, GTimeZone *zone, Micros after_utc)
{
    const Micros year_1 = -719162 * G_TIME_SPAN_DAY, year_10000 = 2932897 * G_TIME_SPAN_DAY;
    Micros wall = next_multiple(on_wall(CLAMP(after_utc, year_1, year_10000), zone), G_TIME_SPAN_MINUTE);
    while (wall < year_10000) {
        time_t seconds = wall / G_TIME_SPAN_SECOND;
        struct tm parts;
        gmtime_r(&seconds, &parts);
        if (!date_matches(cron, &parts))
            wall = next_multiple(wall, G_TIME_SPAN_DAY);
        else if (!has(cron->hours, parts.tm_hour))
            wall = next_multiple(wall, G_TIME_SPAN_HOUR);
        else if (!has(cron->minutes, parts.tm_min) || first_reached(wall, zone) <= after_utc)
            wall += G_TIME_SPAN_MINUTE;
        else
            return first_reached(wall, zone);
    }
    return MICROS_MAX;
}
