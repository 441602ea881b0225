#include "base/log.h"

#include "base/moment.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define SD_JOURNAL_SUPPRESS_LOCATION
#include <systemd/sd-journal.h>

/* The variable alone proves nothing: it is inherited by programs whose output was redirected. */
static gboolean stderr_is_journal(void)
{
    struct stat stream;
    if (fstat(STDERR_FILENO, &stream) != 0)
        return FALSE;
    g_autofree char *identity =
        g_strdup_printf("%ju:%ju", (uintmax_t)stream.st_dev, (uintmax_t)stream.st_ino);
    return g_strcmp0(g_getenv("JOURNAL_STREAM"), identity) == 0;
}

static gboolean send_to_journal(int priority, const char *job, gint64 run, const char *line)
{
    /* The fields end at the first NULL, and a run always has a job. */
    return sd_journal_send("MESSAGE=%s", line, "PRIORITY=%d", priority, "SYSLOG_IDENTIFIER=scdd",
                           job ? "SCDD_JOB=%s" : NULL, job, run ? "SCDD_RUN=%" G_GINT64_FORMAT : NULL, run,
                           NULL)
        >= 0;
}

/* One entry is one line, so that text from a table cannot pass for an entry or steer a terminal. */
static void flatten(GString *line)
{
    g_string_replace(line, "\nhint: ", "; hint: ", 0);
    for (char *at = line->str; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
}

void log_write(int priority, const char *job, gint64 run, const char *format, ...)
{
    g_autoptr(GString) line = g_string_new(NULL);
    if (job)
        g_string_append_printf(line, "job %s: ", job);
    if (run)
        g_string_append_printf(line, "run %" G_GINT64_FORMAT ": ", run);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(line, format, arguments);
    va_end(arguments);
    flatten(line);

    if (stderr_is_journal() && send_to_journal(priority, job, run, line->str))
        return;
    const char *level = priority <= LOG_ERR ? "error" : priority == LOG_WARNING ? "warning" : "info";
    fprintf(stderr, "%s %s: %s\n", micros_iso_utc(g_get_real_time()).text, level, line->str);
}
