#include "service/request.h"

#include "base/error.h"

static const char *const command_names[] = {"status", "trigger", "paused", "resumed"};

static gboolean read_kind(const char *command, RequestKind *kind, GError **error)
{
    for (*kind = 0; *kind < REQUEST_KINDS; ++*kind)
        if (g_str_equal(command, command_names[*kind]))
            return TRUE;
    return error_set(error, ERROR_WRONG, "the service has no command \"%s\"", command);
}

static gboolean read_jobs(const json_t *list, GStrv *jobs, GError **error)
{
    *jobs = g_new0(char *, json_array_size(list) + 1);
    gboolean is_right = !list || json_is_array(list);
    for (size_t i = 0; is_right && i < json_array_size(list); i++) {
        (*jobs)[i] = g_strdup(json_string_value(json_array_get(list, i)));
        is_right = (*jobs)[i] != NULL;
    }
    return is_right || error_set(error, ERROR_WRONG, "the request's \"jobs\" is not a list of names");
}

gboolean request_parse(const char *line, size_t length, Request *request, GError **error)
{
    *request = (Request){0};
    json_error_t mistake;
    json_auto_t *object = json_loadb(line, length, JSON_REJECT_DUPLICATES, &mistake);
    const char *command = NULL;
    json_t *jobs = NULL;
    if (!object
        || json_unpack_ex(object, &mistake, JSON_STRICT, "{s:s, s?o, s?b, s?b}", "command", &command, "jobs",
                          &jobs, "wait", &request->wait, "force", &request->force)
            != 0)
        return error_set(error, ERROR_WRONG, "the request cannot be read: %s", mistake.text);
    return read_kind(command, &request->kind, error) && read_jobs(jobs, &request->jobs, error)
        && request_check(request, error);
}

gboolean request_check(const Request *request, GError **error)
{
    if (request->force && !request->jobs[0]) {
        error_set(error, ERROR_WRONG, "--force needs named jobs");
        return error_hint(error, "name each job whose guards are to be passed");
    }
    return TRUE;
}

json_t *request_to_json(const Request *request)
{
    json_t *jobs = json_array();
    for (GStrv name = request->jobs; *name; name++) {
        /* A name that JSON cannot hold must not drop out, as no names at all would mean every job. */
        g_autofree char *valid = g_utf8_make_valid(*name, -1);
        json_array_append_new(jobs, json_string(valid));
    }
    return json_pack("{s:s, s:o, s:b, s:b}", "command", command_names[request->kind], "jobs", jobs, "wait",
                     request->wait, "force", request->force);
}

void request_clear(Request *request)
{
    g_clear_pointer(&request->jobs, g_strfreev);
}
