#include "support/value.h"

#include <jansson.h>

static void drop_suffix(char *text, const char *suffix)
{
    if (g_str_has_suffix(text, suffix))
        text[strlen(text) - strlen(suffix)] = '\0';
}

static void trim_fraction(char *text)
{
    while (strchr(text, '.') && g_str_has_suffix(text, "0"))
        drop_suffix(text, "0");
    drop_suffix(text, ".");
}

char *value_canonical(const char *text)
{
    static GRegex *time_form, *decimal_form;
    if (!time_form) {
        time_form = g_regex_new("^\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(\\+00)?\\z",
                                G_REGEX_RAW, 0, NULL);
        decimal_form = g_regex_new("^-?\\d+\\.\\d+\\z", G_REGEX_RAW, 0, NULL);
    }
    char *value = g_strdup(text);
    if (g_regex_match(time_form, value, 0, NULL)) {
        *strpbrk(value, " T") = ' ';
        drop_suffix(value, "+00");
        trim_fraction(value);
        drop_suffix(value, " 00:00:00");
    } else if (g_regex_match(decimal_form, value, 0, NULL)) {
        trim_fraction(value);
    }
    return value;
}

char *value_from_bytes(const char *bytes, size_t length)
{
    GString *text = g_string_new("0x");
    for (size_t i = 0; i < length; i++)
        g_string_append_printf(text, "%02x", (guchar)bytes[i]);
    return g_string_free(text, FALSE);
}

static char *escaped_as_json(const char *value)
{
    json_t *string = json_string(value);
    g_autofree char *literal = json_dumps(string, JSON_ENCODE_ANY | JSON_ENSURE_ASCII);
    json_decref(string);
    return g_strndup(literal + 1, strlen(literal) - 2);
}

gboolean text_holds_in_any_spelling(const char *text, const char *value)
{
    g_autofree char *escaped = escaped_as_json(value), *bytes = value_from_bytes(value, strlen(value));
    return strcasestr(text, value) || strcasestr(text, escaped) || strcasestr(text, bytes + strlen("0x"));
}

GPtrArray *rows_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *rows_text(const GPtrArray *rows, gboolean sorted)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < rows->len; i++)
        g_ptr_array_add(lines, g_strjoinv("|", rows->pdata[i]));
    if (sorted)
        g_ptr_array_sort(lines, compare_lines);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}
