#pragma once

#include <glib.h>
#include <string.h>

static inline const char *after_byte_order_mark(const char *text)
{
    return text + (g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0);
}
