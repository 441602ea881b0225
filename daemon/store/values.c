#include "store/values.h"

#include "base/json.h"
#include "layout/keys.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <string.h>

static int significant_digits(const char *number)
{
    int digits = 0, zeros = 0;
    for (number += strspn(number, "-0."); *number && g_ascii_tolower(*number) != 'e'; number++) {
        zeros = *number == '0' ? zeros + 1 : *number == '.' ? zeros : 0;
        digits += *number != '.';
    }
    return digits - zeros;
}

/* A decimal that a double cannot hold digit for digit stays text, to lose nothing. */
static json_t *number_to_json(const char *text, gboolean is_float)
{
    char *end = NULL;
    errno = 0;
    gint64 whole = g_ascii_strtoll(text, &end, 10);
    if (*text && !*end && !errno)
        return json_integer(whole);
    double number = g_ascii_strtod(text, &end);
    return *text && !*end && isfinite(number) && (is_float || significant_digits(text) <= DBL_DIG)
        ? json_real(number)
        : NULL;
}

json_t *value_to_json(const Column *column, const char *text)
{
    if (!text)
        return json_null();
    if (column->kind == KIND_BOOLEAN && (g_str_equal(text, "true") || g_str_equal(text, "false")))
        return json_boolean(*text == 't');
    gboolean untyped_number = !*column->type && (*text != '0' || !g_ascii_isdigit(text[1]));
    json_t *number = kind_is_number(column->kind) || column->kind == KIND_BOOLEAN || untyped_number
        ? number_to_json(text, column->kind == KIND_FLOAT)
        : NULL;
    if (number)
        return number;
    Moment time;
    if (column->kind == KIND_TIMESTAMP && moment_parse(text, &time) && !time.zoned)
        return json_string(micros_format(time.micros,
                                         time.micros % 1000                     ? 6
                                             : time.micros % G_TIME_SPAN_SECOND ? 3
                                                                                : 0)
                               .text);
    json_t *exact = bytes_to_json(text, strlen(text));
    if (json_is_string(exact))
        return exact;
    json_t *shown = json_sprintf("0x%s", json_string_value(json_object_get(exact, "hex")));
    json_decref(exact);
    return shown;
}

json_t *exact_json(const Column *column, const char *text, gsize length)
{
    return !text || g_utf8_validate_len(text, length, NULL) ? value_to_json(column, text)
                                                            : bytes_to_json(text, length);
}

json_t *key_to_json(const Layout *layout, const Cursor *row, guint first_column)
{
    json_t *key = json_object();
    for (guint i = 0; i < layout->key_count; i++) {
        const Column *column = FIELD_AT(layout, i)->column;
        json_object_set_new(key, column->name, value_to_json(column, cursor_text(row, first_column + i)));
    }
    return key;
}

char *value_to_text(const json_t *value)
{
    if (json_is_string(value) || json_is_null(value))
        return g_strdup(json_string_value(value));
    return json_text(value);
}

char *key_to_text(const json_t *key)
{
    enum { LONGEST = 80 };
    GString *text = g_string_new(NULL);
    const char *name;
    json_t *value;
    json_object_foreach((json_t *)key, name, value)
    {
        g_autofree char *whole = value_to_text(value);
        g_autofree char *start = g_utf8_substring(whole ? whole : "NULL", 0,
                                                  MIN(g_utf8_strlen(whole ? whole : "NULL", -1), LONGEST));
        g_string_append_printf(text, "%s%s=%s%s", text->len ? " " : "", name, start,
                               whole && strlen(start) < strlen(whole) ? "..." : "");
    }
    return g_string_free(text, FALSE);
}

Statement *keys_where(const Layout *layout, const char *table, const char *column, gint64 value, gint64 most)
{
    return sql_statement(layout->writer, "name_keys", "shown_key", shown_key(layout, "w"), "table",
                         writer_value(layout->writer, table), "column", column, "value",
                         number_text(value).text, "most", number_text(most).text);
}

typedef struct {
    const Layout *layout;
    GPtrArray *names;
} Naming;

static gboolean add_name(const Cursor *row, gpointer data, G_GNUC_UNUSED GError **error)
{
    enum { MOST_NAMED = 5 };
    const Naming *naming = data;
    json_auto_t *key = key_to_json(naming->layout, row, 0);
    g_autofree char *name = key_to_text(key);
    if (!g_ptr_array_find_with_equal_func(naming->names, name, g_str_equal, NULL))
        g_ptr_array_add(naming->names,
                        naming->names->len < MOST_NAMED ? g_steal_pointer(&name) : g_strdup("..."));
    return naming->names->len <= MOST_NAMED;
}

const char *name_keys(const Dimension *dim, Statement *statement, GError **error)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    if (!session_read(dim->session, statement, add_name, &(Naming){dim->layout, found}, error))
        return NULL;
    g_ptr_array_add(found, NULL);
    return writer_own(dim->writer, g_strjoinv(", ", (GStrv)found->pdata), g_free);
}
