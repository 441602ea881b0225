#include "service/record.h"

#include "base/log.h"

#include <string.h>

/* Drivers put connection and process numbers into their messages, which makes no new fault. */
static gboolean alike_but_for_numbers(const char *one, const char *other)
{
    if (!one || !other)
        return FALSE;
    for (;; one++, other++) {
        one += strspn(one, "0123456789");
        other += strspn(other, "0123456789");
        if (*one != *other || !*one)
            return *one == *other;
    }
}

static gboolean is_known(const Record *record, const GError *error)
{
    const GError *last = record->last.error;
    return alike_but_for_numbers(error->message, record->probe_fault)
        || alike_but_for_numbers(error->message, last ? last->message : NULL);
}

static gboolean record_probe(JobState *state, const GError *error)
{
    Record *record = &state->record;
    gboolean changed = !error != !record->probe_fault;
    if (error && !is_known(record, error))
        log_write(LOG_ERR, state->name, 0, "probe failed, and will be tried again: %s", error->message);
    if (!error && changed)
        log_write(LOG_NOTICE, state->name, 0, "recovered: probes work again");
    g_free(record->probe_fault);
    record->probe_fault = error ? g_strdup(error->message) : NULL;
    return changed;
}

static void log_run(const JobState *state, const RunResult *result, const Reporter *reporter)
{
    const Record *record = &state->record;
    if (result->notice && !alike_but_for_numbers(result->notice, record->last.notice))
        log_write(LOG_NOTICE, state->name, result->number, "%s", result->notice);
    if (!result->error) {
        g_autofree char *counts = reporter->describe_counts(result);
        log_write(LOG_INFO, state->name, result->number, "ok, %s (%.2f s)", counts, result->seconds);
        if (job_state_is_failing(state))
            log_write(LOG_NOTICE, state->name, result->number, "recovered: runs work again");
    } else if (!is_known(record, result->error)) {
        log_write(result->status == RUN_WAITING ? LOG_WARNING : LOG_ERR, state->name, result->number,
                  "%s%s: %s", run_status_name(result->status),
                  result->status == RUN_REFUSED ? "" : ", and will be tried again", result->error->message);
    }
}

void record_count(Record *record, const RunResult *result, Micros now)
{
    g_clear_pointer(&record->probe_fault, g_free);
    run_result_clear(&record->last);
    record->last = *result;
    record->last.job = g_strdup(result->job);
    record->last.notice = g_strdup(result->notice);
    record->last.error = result->error ? g_error_copy(result->error) : NULL;
    record->runs[result->status]++;
    if (result->error)
        return;
    record->last_success = now;
    record->rejected += result->rejected;
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++)
        record->extra[count] += result->extra[count];
    for (RowType type = 0; type < ROW_TYPES; type++)
        record->rows[type] += result->rows[type];
}

static void record_run(JobState *state, const RunResult *result, Instant now, const Reporter *reporter)
{
    log_run(state, result, reporter);
    record_count(&state->record, result, now.utc);
    if (reporter->run_finished)
        reporter->run_finished(result);
}

gboolean repeats_failure(const Record *record, const RunResult *result)
{
    return result->error && record->last.error
        && alike_but_for_numbers(result->error->message, record->last.error->message);
}

void record_pause(const JobState *state, gboolean paused)
{
    if (paused != state->times.paused)
        log_write(LOG_NOTICE, state->name, 0, "%s", paused ? "paused, until `scdd resume`" : "resumed");
}

gboolean record_outcome(JobState *state, const TaskOutcome *outcome, Instant now, const Reporter *reporter)
{
    const Look *look = &outcome->look;
    gboolean pause_changed =
        look->taken && !state->pause_changed_meanwhile && look->paused != state->times.paused;
    if (pause_changed)
        record_pause(state, look->paused);
    if (!outcome->ran)
        return record_probe(state, outcome->result.error) || pause_changed;
    for (size_t i = 0; i < json_array_size(outcome->earlier); i++) {
        g_auto(RunResult) earlier = {0};
        if (run_result_from_json(json_array_get(outcome->earlier, i), &earlier))
            record_run(state, &earlier, now, reporter);
    }
    record_run(state, &outcome->result, now, reporter);
    return TRUE;
}
