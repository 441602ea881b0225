#include "base/json.h"

#include <glib.h>
#include <string.h>

/* What a dialect puts before a value that its driver could not hand over as text. */
#define UNREADABLE "\xff\xfe\xff"

static gboolean needs_all_digits(const json_t *value)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double number = json_real_value(value);
    gboolean needs =
        number != 0 && g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number;
    for (size_t i = 0; i < json_array_size(value); i++)
        needs |= needs_all_digits(json_array_get(value, i));
    for (void *member = json_object_iter((json_t *)value); member;
         member = json_object_iter_next((json_t *)value, member))
        needs |= needs_all_digits(json_object_iter_value(member));
    return needs;
}

char *json_text(const json_t *value)
{
    return json_dumps(
        value, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(needs_all_digits(value) ? 17 : 15));
}

json_t *bytes_to_json(const char *bytes, size_t length)
{
    json_t *text = json_stringn(bytes, length);
    if (text)
        return text;
    g_autoptr(GString) hex = g_string_new(NULL);
    if (g_str_has_prefix(bytes, UNREADABLE)
        && strspn(bytes + strlen(UNREADABLE), "0123456789ABCDEF") == length - strlen(UNREADABLE))
        g_string_ascii_down(g_string_assign(hex, bytes + strlen(UNREADABLE)));
    else
        for (size_t i = 0; i < length; i++)
            g_string_append_printf(hex, "%02x", (guchar)bytes[i]);
    return json_pack("{s:s}", "hex", hex->str);
}
