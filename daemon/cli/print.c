#include "cli/print.h"

#include "base/error.h"
#include "base/json.h"

#include <unistd.h>

static gboolean shows_colour(FILE *stream)
{
    const char *refused = g_getenv("NO_COLOR");
    return (!refused || !*refused) && g_strcmp0(g_getenv("TERM"), "dumb") != 0 && isatty(fileno(stream));
}

char *visible_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *visible = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == '\n' || letter == '\t' || letter == '\r')
            g_string_append(visible, letter == '\n' ? "\\n" : letter == '\t' ? "\\t" : "\\r");
        else if (g_unichar_iscntrl(letter))
            g_string_append_printf(visible, "\\x%02x", letter);
        else
            g_string_append_unichar(visible, letter);
    }
    return g_string_free(visible, FALSE);
}

void print_styled(FILE *stream, Style style, const char *text)
{
    static const char *const codes[] = {"0", "1", "2", "32", "33", "31"};
    g_autofree char *visible = visible_text(text);
    if (style != STYLE_PLAIN && shows_colour(stream))
        fprintf(stream, "\033[%sm%s\033[0m", codes[style], visible);
    else
        fputs(visible, stream);
}

Style style_of_status(RunStatus status)
{
    return status == RUN_OK                             ? STYLE_GOOD
        : status == RUN_FAILED || status == RUN_REFUSED ? STYLE_BAD
                                                        : STYLE_WARNING;
}

void print_json(json_t *object)
{
    g_autofree char *line = json_text(object);
    puts(line ? line : "{}");
    json_decref(object);
}

void print_notice(const char *job, const char *message)
{
    fflush(stdout);
    g_autofree char *prefix = job ? g_strdup_printf("scdd: job %s: ", job) : g_strdup("scdd: ");
    print_styled(stderr, STYLE_BOLD, prefix);
    g_auto(GStrv) lines = g_strsplit(message, "\n", -1);
    for (GStrv line = lines; *line; line++) {
        print_styled(stderr, STYLE_PLAIN, *line);
        fputc('\n', stderr);
    }
}

void print_failure(const char *job, const GError *error)
{
    print_notice(job, error->message);
}

char *describe_counts(const RunResult *result)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GINT64_FORMAT " read", result->read);
    for (RowType type = 0; type < ROW_TYPES; type++)
        if (result->rows[type])
            g_string_append_printf(text, ", %" G_GINT64_FORMAT " %s", result->rows[type],
                                   row_type_name(type));
    if (result->rejected)
        g_string_append_printf(text, ", %" G_GINT64_FORMAT " rejected", result->rejected);
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++)
        if (result->extra[count])
            g_string_append_printf(text, ", %" G_GINT64_FORMAT " %s", result->extra[count],
                                   extra_count_name(count));
    return g_string_free(text, FALSE);
}

static void print_result_line(const RunResult *result)
{
    print_styled(stdout, STYLE_BOLD, result->job);
    fputs(": ", stdout);
    print_styled(stdout, style_of_status(result->status), run_status_name(result->status));
    if (!result->error) {
        g_autofree char *counts = describe_counts(result);
        printf(", %s", counts);
    }
    if (result->number)
        printf(" (run %" G_GINT64_FORMAT ", %.2f s)", result->number, result->seconds);
    putchar('\n');
}

int print_result(const RunResult *result, gboolean json)
{
    if (result->notice)
        print_notice(result->job, result->notice);
    if (json)
        print_json(run_result_to_json(result));
    else
        print_result_line(result);
    if (result->error)
        print_failure(result->job, result->error);
    if (result->status == RUN_REFUSED)
        fputs("Nothing was changed.\n", stderr);
    fflush(stdout);
    return error_exit_status(result->error);
}
