#include "base/duration.h"

#include <string.h>

typedef struct {
    const char *name;
    GTimeSpan worth;
} Unit;

/* Lower case only: "1M" might mean a month. */
static const Unit units[] = {
    {"w", 7 * G_TIME_SPAN_DAY},
    {"d", G_TIME_SPAN_DAY},
    {"h", G_TIME_SPAN_HOUR},
    {"m", G_TIME_SPAN_MINUTE},
    {"s", G_TIME_SPAN_SECOND},
    {"ms", G_TIME_SPAN_MILLISECOND},
    {"us", 1},
    {NULL, 0},
};

static const Unit *take_unit(const char **text, const Unit *largest)
{
    *text += strspn(*text, " ");
    size_t length = strspn(*text, G_CSET_a_2_z);
    for (const Unit *unit = largest; unit->name; unit++)
        if (strlen(unit->name) == length && strncmp(*text, unit->name, length) == 0) {
            *text += length;
            *text += strspn(*text, " ");
            return unit;
        }
    return NULL;
}

/* Adds one number with its unit, and leaves in `largest` the units that may follow. */
static gboolean take_part(const char **text, const Unit **largest, GTimeSpan *total)
{
    if (!g_ascii_isdigit(**text))
        return FALSE;
    char *end;
    guint64 whole = g_ascii_strtoull(*text, &end, 10);
    const char *fraction = *end == '.' && g_ascii_isdigit(end[1]) ? end + 1 : end;
    size_t digits = strspn(fraction, G_CSET_DIGITS);
    *text = fraction + digits;
    const Unit *unit = take_unit(text, *largest);
    if (!unit || whole > (guint64)(DURATION_MAX / unit->worth))
        return FALSE;
    GTimeSpan part = 0;
    while (digits--)
        part = (part + (fraction[digits] - '0') * unit->worth) / 10;
    *total += (GTimeSpan)whole * unit->worth + part;
    *largest = unit + 1;
    return *total <= DURATION_MAX;
}

gboolean duration_parse(const char *text, GTimeSpan *span)
{
    GTimeSpan total = 0;
    const Unit *largest = units;
    if (!g_str_equal(text, "0"))
        do {
            if (!take_part(&text, &largest, &total))
                return FALSE;
        } while (*text);
    *span = total;
    return TRUE;
}

char *duration_format(GTimeSpan span)
{
    if (!span)
        return g_strdup("0s");
    GString *text = g_string_new(span < 0 ? "-" : "");
    guint64 left = span < 0 ? -(guint64)span : (guint64)span;
    /* Weeks are read but not written: "90d" is plainer than "12w6d". */
    for (const Unit *unit = units + 1; unit->name; unit++) {
        if (left >= (guint64)unit->worth)
            g_string_append_printf(text, "%" G_GUINT64_FORMAT "%s", left / unit->worth, unit->name);
        left %= unit->worth;
    }
    return g_string_free(text, FALSE);
}
