#include "service/publisher.h"

#include "base/log.h"
#include "service/metrics.h"
#include "service/status.h"

#include <systemd/sd-daemon.h>

#define METRICS_RETRY_DELAY (5 * G_TIME_SPAN_SECOND)

static void publish_metrics(Publisher *publisher, const GPtrArray *jobs, const char *path, Instant now)
{
    g_autofree char *text = metrics_render(jobs);
    g_autoptr(GError) error = NULL;
    gboolean was_failing = publisher->metrics_retry_at != 0;
    if (!metrics_write(path, text, &error) && !was_failing)
        log_write(LOG_ERR, NULL, 0, "%s", error->message);
    if (!error && was_failing)
        log_write(LOG_NOTICE, NULL, 0, "recovered: the metrics file is written again");
    publisher->metrics_retry_at = error ? now.steady + METRICS_RETRY_DELAY : 0;
    publisher->metrics_outdated = FALSE;
}

static void publish_status_line(Publisher *publisher, const GPtrArray *jobs)
{
    g_autofree char *before = publisher->status_line;
    publisher->status_line = status_summary(jobs);
    if (g_strcmp0(publisher->status_line, before) != 0)
        sd_notifyf(FALSE, "STATUS=%s", publisher->status_line);
}

Micros publish(Publisher *publisher, const GPtrArray *jobs, const char *metrics_file, Instant now)
{
    publish_status_line(publisher, jobs);
    if (!metrics_file)
        return MICROS_MAX;
    gboolean retry_is_due = publisher->metrics_retry_at && publisher->metrics_retry_at <= now.steady;
    if (publisher->metrics_outdated || retry_is_due)
        publish_metrics(publisher, jobs, metrics_file, now);
    return publisher->metrics_retry_at ? publisher->metrics_retry_at : MICROS_MAX;
}
