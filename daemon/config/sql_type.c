#include "config/text_types.h"
#include "config/types.h"

#include <string.h>

/* The user's SQL, trimmed so that it can stand inside another statement. */
/* Past the comment that starts at `at`; `at` itself if none does. */
static const char *skip_comment(const char *at)
{
    if (strncmp(at, "--", 2) == 0)
        return strchrnul(at, '\n');
    if (strncmp(at, "/*", 2) != 0)
        return at;
    for (at += 2; *at; at++)
        if (strncmp(at, "*/", 2) == 0)
            return at + 2;
    return at;
}

/* Past one byte, or all of the quoted text that it starts. */
static const char *skip_word(const char *at)
{
    if (strchr("'\"`", *at))
        at = strchrnul(at + 1, *at);
    return at + (*at != '\0');
}

/* Where the statement ends: at a semicolon that only blanks and comments follow, if there is one. NULL if a
   non-breaking space stands outside quotes and comments. */
static const char *statement_end(const char *sql)
{
    const char *end = NULL, *at = sql;
    while (*at) {
        const char *after_comment = skip_comment(at);
        if (after_comment > at) {
            at = after_comment;
            continue;
        }
        if (strncmp(at, NBSP, strlen(NBSP)) == 0)
            return NULL;
        if (*at == ';')
            end = end ? end : at;
        else if (!g_ascii_isspace(*at))
            end = NULL;
        at = skip_word(at);
    }
    return end ? end : at;
}

static gboolean read_sql(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                         GError **error)
{
    const char *end = statement_end(node->text);
    if (!end)
        return nbsp_error(reader, node, error);
    /* Again from the back, in case an engine's own way to quote misled the search. */
    while (end > node->text && (end[-1] == ';' || g_ascii_isspace(end[-1])))
        end--;
    if (node->kind != NODE_TEXT || end == node->text)
        return reader_expected(reader, node, "SQL", error);
    *(char **)slot = g_strchug(g_strndup(node->text, end - node->text));
    return TRUE;
}

const FieldType type_sql = {read_sql, write_text};
