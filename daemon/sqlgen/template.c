#include "sqlgen/template.h"

#include "base/error.h"

#include <string.h>

gboolean template_fill(GString *out, const char *template, TemplateLookup lookup, gpointer data,
                       GError **error)
{
    for (const char *brace; (brace = strchr(template, '{'));) {
        g_string_append_len(out, template, brace - template);
        size_t length = strspn(brace + 1, "abcdefghijklmnopqrstuvwxyz0123456789_");
        if (!length || brace[length + 1] != '}') {
            g_string_append_c(out, '{');
            template = brace + (brace[1] == '{' ? 2 : 1);
            continue;
        }
        g_autofree char *name = g_strndup(brace + 1, length);
        const char *value = lookup(name, data);
        if (!value)
            return error_set(error, ERROR_WRONG, "there is no placeholder {%s}", name);
        g_string_append(out, value);
        template = brace + length + 2;
    }
    g_string_append(out, template);
    return TRUE;
}

static void finish_statement(GStrvBuilder *statements, GString *statement)
{
    if (*g_strstrip(statement->str))
        g_strv_builder_add(statements, statement->str);
    g_string_truncate(statement, 0);
}

GStrv template_split(const char *file, char **comment)
{
    g_autoptr(GStrvBuilder) statements = g_strv_builder_new();
    g_autoptr(GString) statement = g_string_new(NULL);
    GString *comments = g_string_new(NULL);
    g_auto(GStrv) lines = g_strsplit(file, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        g_strchomp(*line);
        if (g_str_has_prefix(*line + strspn(*line, " \t"), "--")) {
            g_string_append_printf(comments, "%s\n", g_strchug(*line));
        } else if (g_str_has_suffix(*line, ";")) {
            g_string_append_len(statement, *line, (gssize)strlen(*line) - 1);
            finish_statement(statements, statement);
        } else {
            g_string_append_printf(statement, "%s\n", *line);
        }
    }
    finish_statement(statements, statement);
    *comment = g_string_free(comments, FALSE);
    return g_strv_builder_end(statements);
}

/* Just past `closer`, or the end of the text. */
static const char *past(const char *text, const char *closer)
{
    const char *found = strstr(text, closer);
    return found ? found + strlen(closer) : text + strlen(text);
}

char *sql_without_comments(const char *sql)
{
    GString *out = g_string_new(NULL);
    while (*sql) {
        if (g_str_has_prefix(sql, "--") || g_str_has_prefix(sql, "/*")) {
            sql = past(sql + 2, *sql == '-' ? "\n" : "*/");
            g_string_append_c(out, ' ');
            continue;
        }
        const char closer[] = {(char)(*sql == '[' ? ']' : *sql), '\0'};
        const char *next = strchr("'\"`[", *sql) ? past(sql + 1, closer) : sql + 1;
        g_string_append_len(out, sql, next - sql);
        sql = next;
    }
    return g_string_free(out, FALSE);
}
