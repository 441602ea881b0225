#include "service/task.h"

json_t *task_to_json(const Task *task, const char *frozen_job)
{
    return json_pack("{s:b, s:b, s:b, s:b, s:s*, s:s}", "run", task->run, "with_source", task->with_source,
                     "obeys_pause", task->obeys_pause, "force", task->force, "settled", task->settled, "job",
                     frozen_job);
}

gboolean task_from_json(json_t *object, Task *task, const char **frozen_job)
{
    *task = (Task){0};
    return json_unpack(object, "{s:b, s:b, s:b, s:b, s?s, s:s}", "run", &task->run, "with_source",
                       &task->with_source, "obeys_pause", &task->obeys_pause, "force", &task->force,
                       "settled", &task->settled, "job", frozen_job)
        == 0;
}

json_t *task_outcome_to_json(const TaskOutcome *outcome)
{
    const Look *look = &outcome->look;
    return json_pack("{s:b, s:b, s:I, s:s*, s:b, s:b, s:b, s:o, s:O*, s:I, s:s*}", "taken", look->taken,
                     "paused", look->paused, "last_started", (json_int_t)look->last_started, "fingerprint",
                     look->fingerprint, "idle", look->idle, "pending", look->pending, "ran", outcome->ran,
                     "result", run_result_to_json(&outcome->result), "earlier", outcome->earlier,
                     "last_succeeded", (json_int_t)look->last_succeeded, "loaded", outcome->loaded);
}

gboolean task_outcome_from_json(json_t *object, TaskOutcome *outcome)
{
    TaskOutcome read = {0};
    Look *look = &read.look;
    json_int_t last_started = 0;
    const char *fingerprint = NULL;
    json_t *result = NULL;
    if (json_unpack(object, "{s:b, s:b, s:I, s?s, s:b, s:b, s:b, s:o}", "taken", &look->taken, "paused",
                    &look->paused, "last_started", &last_started, "fingerprint", &fingerprint, "idle",
                    &look->idle, "pending", &look->pending, "ran", &read.ran, "result", &result)
            != 0
        || !run_result_from_json(result, &read.result))
        return FALSE;
    look->last_started = last_started;
    look->last_succeeded = json_integer_value(json_object_get(object, "last_succeeded"));
    look->fingerprint = g_strdup(fingerprint);
    read.loaded = g_strdup(json_string_value(json_object_get(object, "loaded")));
    read.earlier = json_incref(json_object_get(object, "earlier"));
    *outcome = read;
    return TRUE;
}

gboolean task_outcome_has_written(const TaskOutcome *outcome)
{
    for (size_t i = 0; i < json_array_size(outcome->earlier); i++)
        if (json_integer_value(json_object_get(json_array_get(outcome->earlier, i), "written")) > 0)
            return TRUE;
    return outcome->result.written > 0 || outcome->lost;
}

void task_outcome_clear(TaskOutcome *outcome)
{
    json_decref(outcome->earlier);
    g_free(outcome->look.fingerprint);
    g_free(outcome->loaded);
    run_result_clear(&outcome->result);
    *outcome = (TaskOutcome){0};
}
