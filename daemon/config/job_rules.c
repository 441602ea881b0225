#include "config/job_rules.h"

#include "base/error.h"
#include "config/roles.h"

static gboolean settle_connections(const Reader *reader, const Config *config, const Node *node, Job *job,
                                   GError **error)
{
    if (!job->connection && config->connections->len == 1)
        job->connection = config->connections->pdata[0];
    if (!job->connection && config->connections->len > 1) {
        reader_error(reader, node, error, "connection is missing, and the job file has several");
        return error_hint(error, "name the one that holds the target, such as `connection: %s`",
                          text_shown(((Connection *)config->connections->pdata[0])->name).text);
    }
    if (!job->connection) {
        reader_error(reader, node, error, "the job file has no connections");
        return error_hint(error, "add `connections: {dw: {odbc: \"DSN=warehouse\"}}`");
    }
    if (job->source && job->source->connection == job->connection)
        job->source->connection = NULL;
    return TRUE;
}

static gboolean check_one_of(const Reader *reader, const Node *node, const char *one, const char *other,
                             GError **error)
{
    if (node_get(node, one) && node_get(node, other)) {
        reader_error(reader, node_get(node, other), error, "%s and %s cannot both be set", one, other);
        return error_hint(error, "keep one of the two");
    }
    return node_get(node, one) || node_get(node, other)
        || reader_error(reader, node, error, "%s or %s is missing", one, other);
}

static gboolean check_origin(const Reader *reader, const Node *node, const Job *job, const Source *source,
                             GError **error)
{
    if (node->kind == NODE_MAPPING && !check_one_of(reader, node, "table", "query", error))
        return FALSE;
    if (!source->connection && g_strcmp0(source->table, job->target.table) == 0)
        return reader_error(reader, node, error, "the table %s is both source and target",
                            text_shown(source->table).text);
    return roles_check_computed(reader, node_get(node, "compute"), error);
}

static gboolean check_mode(const Reader *reader, const Node *node, const Source *source, GError **error)
{
    static const struct {
        const char *key;
        SourceMode mode;
    } bound[] = {
        {"snapshot_at", MODE_SNAPSHOT}, {"on_missing", MODE_SNAPSHOT}, {"scope", MODE_SNAPSHOT},
        {"max_deletes", MODE_SNAPSHOT}, {"watermark", MODE_CHANGES},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bound); i++) {
        const Node *value = node_get(node, bound[i].key);
        if (!value || source->mode == bound[i].mode)
            continue;
        gboolean for_snapshot = bound[i].mode == MODE_SNAPSHOT;
        reader_error(reader, value, error, "source.%s fits only `mode: %s`", bound[i].key,
                     for_snapshot ? "snapshot" : "changes");
        return error_hint(error, "remove it, %s",
                          for_snapshot
                              ? "or set `mode: snapshot` if the source holds every live key"
                              : "since a snapshot must be read whole to tell which keys are missing");
    }
    return TRUE;
}

static gboolean check_after_load(const Reader *reader, const Node *node, const Source *source, GError **error)
{
    if (source->after_load != AFTER_LOAD_DELETE || (source->table && !source->connection))
        return TRUE;
    reader_error(reader, node_get(node, "after_load"), error,
                 "`after_load: delete` needs a table on the job's connection");
    return error_hint(error, "%s",
                      source->query
                          ? "replace the query by `table`, `where` and `compute`"
                          : "one transaction cannot span two databases; a `watermark` reads only new rows");
}

static gboolean check_sources(const Reader *reader, const Node *node, const Job *job, GError **error)
{
    const Node *source = node_get(node, "source"), *sources = node_get(node, "sources");
    for (guint i = 0; i < node_item_count(sources); i++)
        if (!check_origin(reader, node_item(sources, i), job, job->sources->pdata[i], error))
            return FALSE;
    if (job->source && job->max_changes.set) {
        reader_error(reader, node_get(node, "max_changes"), error,
                     "max_changes fits here only in a job with `sources`");
        return error_hint(error, "move it under `source`");
    }
    return !job->source
        || (check_origin(reader, source, job, job->source, error)
            && check_mode(reader, source, job->source, error)
            && check_after_load(reader, source, job->source, error));
}

static gboolean check_flag(const Reader *reader, const Node *target, const char *key, const Flag *flag,
                           GError **error)
{
    return !flag->yes || g_strcmp0(flag->yes, flag->no) != 0
        || reader_error(reader, node_get(target, key), error,
                        "the two values of target.%s must differ, and both are %s", key,
                        text_shown(flag->yes).text);
}

static gboolean check_target(const Reader *reader, const Node *node, const Job *job, GError **error)
{
    Moment first = job->target.valid_from.first, open = job->target.valid_to.open;
    if (first.set && open.set && moment_on_wall(first, job->timezone) >= moment_on_wall(open, job->timezone))
        return reader_error(reader, node_get(node, "valid_from"), error,
                            "target.valid_from.first must be before target.valid_to.open");
    return check_flag(reader, node, "current_flag", &job->target.current_flag, error)
        && check_flag(reader, node, "deleted_flag", &job->target.deleted_flag, error);
}

static gboolean check_schedule(const Reader *reader, const Node *node, const Schedule *schedule,
                               GError **error)
{
    if (node && schedule->kind == SCHEDULE_NONE) {
        reader_error(reader, node, error, "schedule needs one of poll, every and cron");
        return error_hint(error, "a job without `schedule` runs only on demand");
    }
    if (node_get(node, "timezone") && schedule->kind != SCHEDULE_CRON) {
        reader_error(reader, node_get(node, "timezone"), error, "schedule.timezone fits only cron");
        return error_hint(error, "the zone of the tables' times is the job's own `timezone`");
    }
    return TRUE;
}

gboolean job_rules_apply(const Reader *reader, const Config *config, const Node *node, Job *job,
                         GError **error)
{
    return check_one_of(reader, node, "source", "sources", error)
        && settle_connections(reader, config, node, job, error) && check_sources(reader, node, job, error)
        && check_target(reader, node_get(node, "target"), job, error)
        && check_schedule(reader, node_get(node, "schedule"), &job->schedule, error)
        && roles_check(reader, node, error);
}
