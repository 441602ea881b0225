#include "config/syntax.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

typedef struct {
    const char *text;
    const char *name;
    const char *cure;
} Lookalike;

#define PLAIN_SPACE "replace it with an ordinary space"
#define STRAIGHT_QUOTE "use straight quotes: \" or '"

static const Lookalike lookalikes[] = {
    {"\u00A0", "a non-breaking space (U+00A0)", PLAIN_SPACE},
    {"\u202F", "a non-breaking space (U+202F)", PLAIN_SPACE},
    {"\u3000", "a wide space (U+3000)", PLAIN_SPACE},
    {"\u200B", "a zero-width space (U+200B)", "delete it"},
    {"\uFEFF", "a byte-order mark (U+FEFF) that is not at the file's start", "delete it"},
    {"\u201C", "a curly quote (\u201C)", STRAIGHT_QUOTE},
    {"\u201E", "a curly quote (\u201E)", STRAIGHT_QUOTE},
    {"\u2018", "a curly quote (\u2018)", STRAIGHT_QUOTE},
    {"\u201D", "a curly quote (\u201D)", STRAIGHT_QUOTE},
    {"\u2019", "a curly quote (\u2019)", STRAIGHT_QUOTE},
    {NULL, NULL, NULL},
};

static gboolean stands_for_syntax(const Lookalike *lookalike, const char *text)
{
    gboolean quote = g_str_equal(lookalike->cure, STRAIGHT_QUOTE);
    for (const char *at = strstr(text, lookalike->text); at; at = strstr(at + 1, lookalike->text))
        if (at == text || (!quote && (strchr(":-", at[-1]) || !at[strlen(lookalike->text)])))
            return TRUE;
    return FALSE;
}

gboolean syntax_check_plain(const Node *node, GError **error)
{
    if (g_str_is_ascii(node->text))
        return TRUE;
    for (const Lookalike *lookalike = lookalikes; lookalike->text; lookalike++)
        if (stands_for_syntax(lookalike, node->text)) {
            place_error(node->place, error, "the text here has %s", lookalike->name);
            return error_hint(error, "%s; if it is meant, put the whole text in quotes", lookalike->cure);
        }
    return TRUE;
}

static gboolean encoding_error(const yaml_parser_t *parser, const char *path, const GString *bytes,
                               GError **error)
{
    Place place = {path, 1, 1};
    for (const char *at = after_byte_order_mark(bytes->str);
         at < bytes->str + MIN(parser->problem_offset, bytes->len); at++) {
        place.line += *at == '\n';
        place.column = *at == '\n' ? 1 : place.column + ((*at & 0xC0) != 0x80);
    }
    if (!strstr(parser->problem, "control"))
        place_error(place, error, "the file is not valid UTF-8; it may be in Latin-1 or a Windows code page");
    else if (parser->problem_value == 0)
        place_error(place, error,
                    "the file has a NUL byte; it may be UTF-16 without a byte-order mark, or no text");
    else {
        place_error(place, error, "the file has the control character U+%04X",
                    (unsigned)parser->problem_value);
        return error_hint(error, "delete it");
    }
    return error_hint(error, "save the file as UTF-8");
}

/* Empty past the end, and in UTF-16. */
static char *line_at(const GString *bytes, size_t index)
{
    const char *start = after_byte_order_mark(bytes->str);
    for (; index && *start; index--) {
        start = strchrnul(start, '\n');
        start += *start == '\n';
    }
    return g_strndup(start, strcspn(start, "\r\n"));
}

/* The line itself is never quoted, since it may hold a password. */
static gboolean hint_at_line(const GString *bytes, size_t index, const char *problem, GError **error)
{
    g_autofree char *line = line_at(bytes, index);
    const Lookalike *lookalike = lookalikes;
    while (lookalike->text && !strstr(line, lookalike->text))
        lookalike++;
    if (line[strspn(line, " -")] == '\t')
        error_hint(error, "line %zu is indented with a tab; YAML takes only spaces", index + 1);
    else if (g_str_has_prefix(line, "```"))
        error_hint(error, "line %zu is a Markdown code fence; delete it", index + 1);
    else if (lookalike->text)
        error_hint(error, "line %zu has %s; %s", index + 1, lookalike->name, lookalike->cure);
    else if (strstr(problem, "escape") || strstr(problem, "hexdecimal"))
        error_hint(error, "a backslash is special in double quotes; use single quotes, or write it twice");
    else if ((strstr(line, "={") || strstr(line, "${")) && !strpbrk(line, "\"'"))
        error_hint(error, "line %zu has a value with braces; put that value in quotes", index + 1);
    else
        return FALSE;
    return TRUE;
}

gboolean syntax_error(const yaml_parser_t *parser, const char *path, const GString *bytes, GError **error)
{
    if (!parser->problem)
        return error_set(error, ERROR_FAILED, "%s: out of memory", path);
    if (parser->error == YAML_READER_ERROR)
        return encoding_error(parser, path, bytes, error);
    size_t line = parser->problem_mark.line;
    Place place = {path, line + 1, parser->problem_mark.column + 1};
    g_autofree char *context = parser->context
        ? g_strdup_printf(" %s that starts in line %zu", parser->context, parser->context_mark.line + 1)
        : g_strdup("");
    place_error(place, error, "not valid YAML: %s%s", parser->problem, context);
    /* The parser often notices a fault only in the line after it. */
    gboolean explained = hint_at_line(bytes, line, parser->problem, error)
        || (parser->context && hint_at_line(bytes, parser->context_mark.line, parser->problem, error))
        || (line && hint_at_line(bytes, line - 1, parser->problem, error));
    if (!explained)
        error_hint(error,
                   "check the indentation, the quotes and the brackets, and that a space follows each key's "
                   "colon; a value that holds \": \" or starts with a sign such as * or @ needs quotes");
    return FALSE;
}
