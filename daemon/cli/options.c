#include "cli/options.h"

#include "base/error.h"

#include <stdio.h>
#include <unistd.h>

static gint64 quiet_until;
static gboolean progress_shown;

gboolean parse_as_of(const char *text, Moment *as_of, GError **error)
{
    if (!text || moment_parse(text, as_of))
        return TRUE;
    error_set(error, ERROR_WRONG, "--as-of: \"%s\" is not a time", text);
    return error_hint(error, "write 2024-01-31, \"2024-01-31 09:30:00\" or 2024-01-31T09:30:00+01:00");
}

void observer_finish(void)
{
    if (progress_shown)
        fputs("\r\033[K", stderr);
    progress_shown = FALSE;
}

/* A stage is told as it begins, before its length is known, so only quick repeats are left out. */
static void show_stage(const char *name, gint64 done, gint64 total)
{
    if (done && g_get_monotonic_time() < quiet_until)
        return;
    quiet_until = g_get_monotonic_time() + 100 * G_TIME_SPAN_MILLISECOND;
    progress_shown = TRUE;
    fprintf(stderr, "\r\033[K%s", name);
    if (total > 1)
        fprintf(stderr, ": %" G_GINT64_FORMAT " of %" G_GINT64_FORMAT, done, total);
    else if (done)
        fprintf(stderr, ": %" G_GINT64_FORMAT, done);
}

static void show_statement(const char *name, double seconds, gint64 rows)
{
    fprintf(stderr, "%7.3f s  %s  (%" G_GINT64_FORMAT " rows)\n", seconds, name, rows);
}

Observer observer_new(gboolean verbose)
{
    gboolean watched = !verbose && isatty(STDERR_FILENO) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
    return (Observer){.stage = watched ? show_stage : NULL, .statement = verbose ? show_statement : NULL};
}
