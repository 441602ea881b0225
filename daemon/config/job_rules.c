#include "config/job_rules.h"

#include "base/error.h"
#include "base/names.h"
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
    for (guint i = 0; job_source_at(job, i); i++)
        if (job_source_at(job, i)->connection == job->connection)
            job_source_at(job, i)->connection = NULL;
    return TRUE;
}

static gboolean check_apart(const Reader *reader, const Node *node, const char *one, const char *other,
                            GError **error)
{
    if (!node_get(node, one) || !node_get(node, other))
        return TRUE;
    reader_error(reader, node_get(node, other), error, "%s and %s cannot both be set", one, other);
    return error_hint(error, "keep one of the two");
}

static gboolean check_one_of(const Reader *reader, const Node *node, const char *one, const char *other,
                             GError **error)
{
    return check_apart(reader, node, one, other, error)
        && (node_get(node, one) || node_get(node, other)
            || reader_error(reader, node, error, "%s or %s is missing", one, other));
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
        {"snapshot_at", MODE_SNAPSHOT},   {"on_missing", MODE_SNAPSHOT}, {"scope", MODE_SNAPSHOT},
        {"max_deletes", MODE_SNAPSHOT},   {"watermark", MODE_CHANGES},   {"sequence", MODE_CHANGES},
        {"unchanged_when", MODE_CHANGES},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(bound); i++) {
        const Node *value = node_get(node, bound[i].key);
        if (!value || source->mode == bound[i].mode)
            continue;
        gboolean for_snapshot = bound[i].mode == MODE_SNAPSHOT;
        reader_error(reader, value, error, "source.%s fits only `mode: %s`", bound[i].key,
                     for_snapshot ? "snapshot" : "changes");
        return error_hint(error, "remove it, %s",
                          for_snapshot ? "or set `mode: snapshot` if the source holds every live key"
                                       : "since a snapshot is read whole, and says all that is true now");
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

static gboolean check_feed(const Reader *reader, const Node *node, const Source *feed, GError **error)
{
    if (feed->changed_at.column && feed->mode == MODE_CHANGES && !feed->sequence)
        return TRUE;
    if (feed->sequence)
        reader_error(reader, node_get(node, "sequence"), error, "sequence does not fit one of `feeds`");
    else if (feed->mode != MODE_CHANGES)
        reader_error(reader, node_get(node, "mode"), error,
                     "one of `feeds` holds changes, so `mode: snapshot` does not fit");
    else
        reader_error(reader, node, error, "each of `feeds` needs changed_at");
    return error_hint(
        error,
        "only their times can put the rows of several feeds in one order; order_by settles equal times");
}

static gboolean check_sources(const Reader *reader, const Node *node, const Job *job, GError **error)
{
    if (job->source && job->max_changes.set) {
        reader_error(reader, node_get(node, "max_changes"), error,
                     "max_changes fits here only in a job with `sources` or `feeds`");
        return error_hint(error, "move it under `source`");
    }
    for (guint i = 0; job_source_at(job, i); i++) {
        const Source *source = job_source_at(job, i);
        const Node *entry = job->source ? node_get(node, "source")
                                        : node_item(node_get(node, job->feeds ? "feeds" : "sources"), i);
        if (!(check_origin(reader, entry, job, source, error)
              && (!job->feeds || check_feed(reader, entry, source, error))
              && check_mode(reader, entry, source, error) && check_after_load(reader, entry, source, error)
              && check_apart(reader, entry, "order_by", "sequence", error)
              && check_apart(reader, entry, "unchanged_when", "sequence", error)))
            return FALSE;
    }
    return TRUE;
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
    if (first.set && first.micros == INFINITELY_LATE)
        return reader_error(reader, node_get(node, "valid_from"), error,
                            "target.valid_from.first can be -infinity, but not infinity");
    if (open.set && open.micros == INFINITELY_EARLY)
        return reader_error(reader, node_get(node, "valid_to"), error,
                            "target.valid_to.open can be infinity, but not -infinity");
    return check_flag(reader, node, "inferred_flag", &job->target.inferred_flag, error)
        && check_flag(reader, node, "current_flag", &job->target.current_flag, error)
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

/* What the fact's settings need and lack; NULL if nothing. */
static const char *lacking_for(const Job *job, const Fact *fact)
{
    if (fact->key && names_count(fact->key) != names_count(job->key))
        return "key needs one column for each of the job's key, in the same order";
    if (fact->strict && !(fact->key && fact->at))
        return "strict needs the fact's `key` and `at`";
    if (fact->infer && !fact->key)
        return "infer needs the fact's `key`";
    if (fact->infer && !job->target.inferred_flag.column)
        return "infer needs target.inferred_flag";
    if (fact->infer && !(job->track && !job->track[0]) && !job->target.valid_from.first.set)
        return "infer needs target.valid_from.first";
    if (names_include(fact->key, fact->surrogate_key)
        || (fact->at && names_alike(fact->at, fact->surrogate_key)))
        return "surrogate_key needs a column that is not also `key` or `at`";
    return NULL;
}

static gboolean check_facts(const Reader *reader, const Node *facts, const Job *job, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; job->facts && i < job->facts->len; i++) {
        const Fact *fact = job->facts->pdata[i];
        g_autofree char *column = g_strjoin(".", fact->table, fact->surrogate_key, NULL);
        if (lacking_for(job, fact))
            return reader_error(reader, node_item(facts, i), error, "facts: %s", lacking_for(job, fact));
        if (!g_hash_table_add(seen, names_fold(column)))
            return reader_error(reader, node_item(facts, i), error, "facts: the column %s is listed twice",
                                text_shown(column).text);
    }
    return TRUE;
}

static gboolean check_personal(const Reader *reader, const Node *node, const Job *job, GError **error)
{
    for (guint i = 0; i < names_count(job->personal); i++)
        if (names_include(job->key, job->personal[i])) {
            reader_error(reader, node_item(node_get(node, "personal"), i), error,
                         "personal: %s is part of the key, which an erase must keep",
                         text_shown(job->personal[i]).text);
            return error_hint(error, "key the dimension by a number or a pseudonym");
        }
    for (guint i = 0; job->erased_as && i < job->erased_as->len; i++) {
        const Node *column = node_key(node_get(node, "erased_as"), i);
        if (!names_include(job->personal, column->text))
            return reader_error(reader, column, error, "erased_as: %s is not listed under `personal`",
                                node_shown(column).text);
    }
    return TRUE;
}

gboolean job_rules_apply(const Reader *reader, const Config *config, const Node *node, Job *job,
                         GError **error)
{
    return (job->feeds ? check_apart(reader, node, "source", "feeds", error)
                    && check_apart(reader, node, "sources", "feeds", error)
                       : check_one_of(reader, node, "source", "sources", error))
        && check_facts(reader, node_get(node, "facts"), job, error)
        && check_personal(reader, node, job, error) && settle_connections(reader, config, node, job, error)
        && check_sources(reader, node, job, error)
        && check_target(reader, node_get(node, "target"), job, error)
        && check_schedule(reader, node_get(node, "schedule"), &job->schedule, error)
        && roles_check(reader, node, error);
}
