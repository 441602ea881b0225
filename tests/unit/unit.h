/* cmocka, with the headers that it needs first, and a check for parts of a text. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <string.h>

static inline void assert_contains(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        fail_msg("expected \"%s\" in: %s", part, text ? text : "(nothing)");
}

/* Frees `actual`. */
static inline void assert_text_taken(char *actual, const char *expected)
{
    g_autofree char *text = actual;
    assert_string_equal(text ? text : "(null)", expected);
}

static inline char *project_file(const char *name)
{
    g_autofree char *path = g_build_filename(PROJECT_DIR, name, NULL);
    char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}
