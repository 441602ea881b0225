#include "model/result.h"

#include "base/error.h"

#include <math.h>

const char *row_type_name(RowType type)
{
    static const char *const names[] = {"unchanged",   "new",       "changed", "deleted",
                                        "overwritten", "corrected", "late"};
    return names[type];
}

char row_type_letter(RowType type)
{
    return "INCDORL"[type];
}

const char *extra_count_name(ExtraCount count)
{
    static const char *const names[] = {"stale", "facts", "inferred", "erased"};
    return names[count];
}

const char *run_status_name(RunStatus status)
{
    static const char *const names[] = {"ok", "waiting", "refused", "failed", "undone"};
    return names[status];
}

RunStatus run_status_from_name(const char *name)
{
    for (RunStatus status = 0; status < RUN_STATUSES; status++)
        if (g_strcmp0(name, run_status_name(status)) == 0)
            return status;
    return RUN_FAILED;
}

void run_result_note(RunResult *result, const char *notice)
{
    g_autofree char *before = result->notice;
    result->notice =
        before && notice ? g_strjoin("\n", before, notice, NULL) : g_strdup(before ? before : notice);
}

void run_result_fail(RunResult *result, GError *error)
{
    int code = error_exit_status(error);
    result->status = code == ERROR_REFUSED ? RUN_REFUSED : code == ERROR_WAITING ? RUN_WAITING : RUN_FAILED;
    g_clear_error(&result->error);
    result->error = error;
    result->written = 0;
}

/* Hints and notices quote names and paths, which may be any bytes, and JSON takes only UTF-8. */
static json_t *text_to_json(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *run_result_to_json(const RunResult *result)
{
    json_t *object = json_pack("{s:s, s:o, s:s, s:o, s:i, s:s?, s:f}", "job", result->job, "run",
                               result->number ? json_integer(result->number) : json_null(), "status",
                               run_status_name(result->status), "error",
                               text_to_json(result->error ? result->error->message : NULL), "exit_status",
                               error_exit_status(result->error), "started_at",
                               result->started ? micros_iso_utc(result->started).text : NULL, "seconds",
                               round(result->seconds * 1000) / 1000);
    json_object_set_new(object, "read", json_integer(result->read));
    for (RowType type = 0; type < ROW_TYPES; type++)
        json_object_set_new(object, row_type_name(type), json_integer(result->rows[type]));
    json_object_set_new(object, "rejected", json_integer(result->rejected));
    json_object_set_new(object, "written", json_integer(result->written));
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++)
        json_object_set_new(object, extra_count_name(count), json_integer(result->extra[count]));
    if (result->notice)
        json_object_set_new(object, "notice", text_to_json(result->notice));
    return object;
}

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static gint64 number_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

gboolean run_result_from_json(const json_t *object, RunResult *result)
{
    if (!text_at(object, "job") || !text_at(object, "status"))
        return FALSE;
    Moment started = {0};
    if (text_at(object, "started_at"))
        moment_parse(text_at(object, "started_at"), &started);
    *result = (RunResult){
        .job = g_strdup(text_at(object, "job")),
        .number = number_at(object, "run"),
        .status = run_status_from_name(text_at(object, "status")),
        .notice = g_strdup(text_at(object, "notice")),
        .started = started.micros,
        .seconds = json_number_value(json_object_get(object, "seconds")),
        .read = number_at(object, "read"),
        .rejected = number_at(object, "rejected"),
        .written = number_at(object, "written"),
    };
    for (RowType type = 0; type < ROW_TYPES; type++)
        result->rows[type] = number_at(object, row_type_name(type));
    for (ExtraCount count = 0; count < EXTRA_COUNTS; count++)
        result->extra[count] = number_at(object, extra_count_name(count));
    if (text_at(object, "error"))
        error_set(&result->error, CLAMP(number_at(object, "exit_status"), ERROR_FAILED, ERROR_WAITING), "%s",
                  text_at(object, "error"));
    return TRUE;
}

void run_result_clear(RunResult *result)
{
    g_free(result->job);
    g_free(result->notice);
    g_clear_error(&result->error);
    *result = (RunResult){0};
}
