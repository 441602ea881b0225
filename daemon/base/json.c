#include "base/json.h"

#include <glib.h>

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
