#include "service/metrics.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    GString *text;
    const char *metric;
    const char *job;
} Writer;

static void put(const Writer *writer, const char *label, const char *label_value, double value)
{
    g_autoptr(GString) job = g_string_new(writer->job);
    g_string_replace(job, "\\", "\\\\", 0);
    g_string_replace(job, "\"", "\\\"", 0);
    g_string_replace(job, "\n", "\\n", 0);
    g_string_append_printf(writer->text, "%s{job=\"%s\"", writer->metric, job->str);
    if (label)
        g_string_append_printf(writer->text, ",%s=\"%s\"", label, label_value);
    g_string_append_printf(writer->text, "} %.15g\n", value);
}

static void put_last_success(const Writer *writer, const JobState *state)
{
    put(writer, NULL, NULL, (double)state->record.last_success / G_TIME_SPAN_SECOND);
}

static void put_last_duration(const Writer *writer, const JobState *state)
{
    put(writer, NULL, NULL, state->record.last.seconds);
}

static void put_runs(const Writer *writer, const JobState *state)
{
    for (RunStatus status = RUN_OK; status <= RUN_FAILED; status++)
        put(writer, "status", run_status_name(status), (double)state->record.runs[status]);
}

static void put_rows(const Writer *writer, const JobState *state)
{
    for (RowType type = 0; type < ROW_TYPES; type++)
        put(writer, "type", row_type_name(type), (double)state->record.rows[type]);
    put(writer, "type", "rejected", (double)state->record.rejected);
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++)
        put(writer, "type", extra_count_name(count), (double)state->record.extra[count]);
}

static void put_failing(const Writer *writer, const JobState *state)
{
    put(writer, NULL, NULL, job_state_is_failing(state));
}

static void put_paused(const Writer *writer, const JobState *state)
{
    put(writer, NULL, NULL, state->times.paused);
}

static void put_scheduled(const Writer *writer, const JobState *state)
{
    put(writer, NULL, NULL, state->job->schedule.kind != SCHEDULE_NONE);
}

static const struct {
    const char *name;
    const char *type;
    const char *help;
    void (*put)(const Writer *writer, const JobState *state);
} metrics[] = {
    {"scdd_last_success_timestamp_seconds", "gauge", "When the job last ran well; 0 if that is not known.",
     put_last_success},
    {"scdd_last_run_duration_seconds", "gauge", "How long the job's last run took.", put_last_duration},
    {"scdd_runs_total", "counter", "Runs since the service started.", put_runs},
    {"scdd_rows_total", "counter", "Source rows of good runs, by what they did to the dimension.", put_rows},
    {"scdd_job_failing", "gauge", "1 if the last run failed or was refused, or the job cannot be probed.",
     put_failing},
    {"scdd_job_paused", "gauge", "1 if the job is paused.", put_paused},
    {"scdd_job_scheduled", "gauge", "1 if the job has a schedule.", put_scheduled},
};

char *metrics_render(const GPtrArray *jobs)
{
    GString *text = g_string_new(NULL);
    for (size_t m = 0; m < G_N_ELEMENTS(metrics); m++) {
        g_string_append_printf(text, "# HELP %s %s\n# TYPE %s %s\n", metrics[m].name, metrics[m].help,
                               metrics[m].name, metrics[m].type);
        for (guint i = 0; i < jobs->len; i++) {
            const JobState *state = jobs->pdata[i];
            if (state->job)
                metrics[m].put(&(Writer){text, metrics[m].name, state->name}, state);
        }
    }
    return g_string_free(text, FALSE);
}

/* The collector is another user, whatever the service's mask. */
static gboolean fill(int fd, const char *text)
{
    gboolean filled = fchmod(fd, 0644) == 0 && dprintf(fd, "%s", text) >= 0;
    return close(fd) == 0 && filled;
}

/* Not g_file_set_contents: its fsync would stall the event loop behind a busy database on the same disk. */
gboolean metrics_write(const char *path, const char *text, GError **error)
{
    g_autofree char *draft = g_strconcat(path, ".XXXXXX", NULL);
    int fd = g_mkstemp_full(draft, O_WRONLY | O_CLOEXEC, 0600);
    if (fd >= 0 && fill(fd, text) && rename(draft, path) == 0)
        return TRUE;
    error_set(error, ERROR_FAILED, "cannot write the metrics file %s: %s", path, g_strerror(errno));
    if (fd >= 0)
        unlink(draft);
    return FALSE;
}
