#include "base/odbc_string.h"

#include <string.h>

#define BLANKS " \t\r\n"

/* One stretch between semicolons. */
typedef struct {
    const char *start;
    const char *value; /* after the "=", or NULL without one */
    const char *end;   /* at the semicolon or the string's end */
    gboolean unclosed; /* its brace is never closed */
} Attribute;

/* The brace that closes the one at `open`, or the string's end. */
static const char *closing_brace(const char *open)
{
    const char *at = strchrnul(open, '}');
    while (*at && at[1] == '}')
        at = strchrnul(at + 2, '}');
    return at;
}

static gboolean take_attribute(const char **text, Attribute *attribute)
{
    if (!**text)
        return FALSE;
    *attribute = (Attribute){.start = *text};
    const char *at = *text + strcspn(*text, "=;");
    if (*at == '=') {
        attribute->value = ++at;
        at += strspn(at, BLANKS);
        if (*at == '{') {
            at = closing_brace(at);
            attribute->unclosed = !*at;
        }
    }
    attribute->end = strchrnul(at, ';');
    *text = attribute->end + (*attribute->end == ';');
    return TRUE;
}

static char *stripped(const char *start, const char *end)
{
    return g_strstrip(g_strndup(start, end - start));
}

static gboolean has_key(const Attribute *attribute, const char *key)
{
    g_autofree char *own = attribute->value ? stripped(attribute->start, attribute->value - 1) : NULL;
    return own && g_ascii_strcasecmp(own, key) == 0;
}

static char *unbraced_value(const Attribute *attribute)
{
    const char *open = attribute->value + strspn(attribute->value, BLANKS);
    if (*open != '{')
        return stripped(attribute->value, attribute->end);
    GString *value = g_string_new(NULL);
    for (const char *at = open + 1, *close = closing_brace(open); at < close; at += *at == '}' ? 2 : 1)
        g_string_append_c(value, *at);
    return g_string_free(value, FALSE);
}

char *odbc_string_get(const char *string, const char *key)
{
    for (Attribute attribute; take_attribute(&string, &attribute);)
        if (attribute.value && has_key(&attribute, key))
            return unbraced_value(&attribute);
    return NULL;
}

static gboolean mentions_secret(const char *text, gssize length)
{
    static const char *const words[] = {"pwd", "pass", "secret", "token"};
    g_autofree char *lower = g_ascii_strdown(text, length);
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        if (strstr(lower, words[i]))
            return TRUE;
    return FALSE;
}

/* SQLite's driver takes braces for part of the file name, so they are used sparingly. PostgreSQL's decodes
   "+" and "%" in a password that lacks them. */
static gboolean needs_braces(const char *key, const char *value)
{
    if (!*value)
        return FALSE;
    return *value == '{' || g_ascii_isspace(*value) || g_ascii_isspace(value[strlen(value) - 1])
        || strpbrk(value, mentions_secret(key, -1) ? ";{}+%=" : ";");
}

static void append_value(GString *string, const char *key, const char *value)
{
    gboolean braced = needs_braces(key, value);
    g_string_append(string, braced ? "{" : "");
    for (; *value; value++) {
        g_string_append_c(string, *value);
        if (braced && *value == '}')
            g_string_append_c(string, '}');
    }
    g_string_append(string, braced ? "}" : "");
}

char *odbc_string_set(const char *string, const char *key, const char *value)
{
    GString *result = g_string_new(NULL);
    gboolean replaced = FALSE;
    Attribute attribute = {0};
    /* Every occurrence, because drivers disagree on whether the first or the last counts. */
    while (take_attribute(&string, &attribute)) {
        const char *rest = attribute.start;
        if (has_key(&attribute, key)) {
            g_string_append_len(result, attribute.start, attribute.value - attribute.start);
            append_value(result, key, value);
            rest = attribute.end;
            replaced = TRUE;
        }
        g_string_append_len(result, rest, string - rest);
    }
    if (!replaced) {
        /* An open brace would swallow the new value, and the driver's complaint might quote it. */
        g_string_append(result, attribute.unclosed ? "}" : "");
        g_string_append_printf(result, "%s%s=", attribute.end && !*attribute.end ? ";" : "", key);
        append_value(result, key, value);
    }
    return g_string_free(result, FALSE);
}

static gboolean holds_secret(const Attribute *attribute)
{
    /* A value may be a list of settings itself, as PostgreSQL's "pqopt={password=...}" is. */
    const char *last_equals = memrchr(attribute->start, '=', attribute->end - attribute->start);
    return mentions_secret(attribute->start, last_equals - attribute->start);
}

char *odbc_string_hide_passwords(const char *string)
{
    GString *result = g_string_new(NULL);
    gboolean hidden = FALSE;
    for (Attribute attribute; take_attribute(&string, &attribute);) {
        /* What follows a secret and has no "=" is the rest of it, cut off by a semicolon. */
        if (attribute.value)
            hidden = holds_secret(&attribute);
        const char *rest = attribute.start;
        if (hidden && attribute.end > attribute.start) {
            g_string_append_len(result, rest, attribute.value ? attribute.value - rest : 0);
            g_string_append(result, "***");
            rest = attribute.end;
        }
        g_string_append_len(result, rest, string - rest);
    }
    return g_string_free(result, FALSE);
}
