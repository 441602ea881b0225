#include "model/job.h"

#include "base/names.h"

Job *job_new(void)
{
    Job *job = g_new0(Job, 1);
    job->max_future = job->late_window = SPAN_UNLIMITED;
    job->batch_rows = USUAL_BATCH_ROWS;
    job->timezone = g_time_zone_new_utc();
    job->timeout = SPAN_UNLIMITED;
    job->lock_timeout = 60 * G_TIME_SPAN_SECOND;
    job->retention = 90 * G_TIME_SPAN_DAY;
    job->schedule.timezone = g_time_zone_new_utc();
    return job;
}

void pair_free(Pair *pair)
{
    g_free(pair->name);
    g_free(pair->value);
    g_free(pair);
}

void connection_free(Connection *connection)
{
    g_free(connection->name);
    g_free(connection->odbc);
    g_free(connection->password_file);
    g_free(connection->dialect);
    g_free(connection->dialect_dir);
    g_free(connection->state_schema);
    g_free(connection);
}

void source_free(Source *source)
{
    char *texts[] = {source->table,
                     source->query,
                     source->where,
                     source->changed_at.column,
                     source->snapshot_at.column,
                     source->deleted_when.column,
                     source->ready_when,
                     source->starts_at,
                     source->watermark.column,
                     source->ends_at.column};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_clear_pointer(&source->compute, g_ptr_array_unref);
    g_strfreev(source->order_by);
    g_strfreev(source->sequence);
    g_clear_pointer(&source->unchanged_when, g_ptr_array_unref);
    g_strfreev(source->deleted_when.values);
    g_strfreev(source->scope);
    g_free(source);
}

void silence_free(Silence *silence)
{
    g_clear_pointer(&silence->values, g_ptr_array_unref);
    g_strfreev(silence->columns);
    g_free(silence);
}

void unknown_free(Unknown *unknown)
{
    g_free(unknown->surrogate_key);
    g_clear_pointer(&unknown->values, g_ptr_array_unref);
    g_free(unknown);
}

void fact_free(Fact *fact)
{
    g_free(fact->table);
    g_free(fact->surrogate_key);
    g_strfreev(fact->key);
    g_free(fact->at);
    g_free(fact);
}

static void flag_clear(Flag *flag)
{
    g_free(flag->column);
    g_free(flag->yes);
    g_free(flag->no);
}

static void target_clear(Target *target)
{
    char *texts[] = {target->table,
                     target->surrogate_key.column,
                     target->surrogate_key.sequence,
                     target->valid_from.column,
                     target->valid_to.column,
                     target->version_number,
                     target->row_inserted_at,
                     target->row_updated_at,
                     target->renamed_from};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    flag_clear(&target->current_flag);
    flag_clear(&target->deleted_flag);
    flag_clear(&target->inferred_flag);
    g_clear_pointer(&target->unknown, g_ptr_array_unref);
    g_clear_pointer(&target->renamed_columns, g_ptr_array_unref);
}

void job_free(Job *job)
{
    GStrv lists[] = {job->key,        job->track,    job->overwrite, job->overwrite_current,
                     job->fixed,      job->carry,    job->ignore,    job->inherit,
                     job->depends_on, job->personal, job->on_change, job->on_failure};
    GPtrArray *arrays[] = {job->sources,        job->feeds, job->previous, job->latest,
                           job->shared_columns, job->facts, job->erased_as};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_clear_pointer(&arrays[i], g_ptr_array_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(lists[i]);
    g_free(job->name);
    g_clear_pointer(&job->source, source_free);
    g_free(job->renamed_from);
    target_clear(&job->target);

    g_time_zone_unref(job->timezone);
    g_free(job->schedule.cron);
    g_time_zone_unref(job->schedule.timezone);
    g_free(job);
}

Source *job_source_at(const Job *job, guint position)
{
    const GPtrArray *list = job->feeds ? job->feeds : job->sources;
    if (list)
        return position < list->len ? list->pdata[position] : NULL;
    return position ? NULL : job->source;
}

const Pair *find_pair(const GPtrArray *pairs, const char *name)
{
    for (guint i = 0; pairs && i < pairs->len; i++)
        if (names_alike(((const Pair *)pairs->pdata[i])->name, name))
            return pairs->pdata[i];
    return NULL;
}
