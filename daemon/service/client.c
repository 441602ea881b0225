#include "service/client.h"

#include "base/error.h"
#include "config/load.h"
#include "service/socket.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#define PATIENCE (10 * G_TIME_SPAN_SECOND)

G_DEFINE_AUTOPTR_CLEANUP_FUNC(FILE, fclose)

static gboolean cannot_reach(const char *path, int cause, GError **error)
{
    if (cause == ENOENT || cause == ECONNREFUSED) {
        error_set(error, ERROR_FAILED, "no service is listening on %s", path);
        return error_hint(error,
                          "start it with `scdd serve` or `systemctl start scdd`; `scdd run` needs none");
    }
    if (cause == EAGAIN)
        return error_set(error, ERROR_FAILED, "the service on %s does not answer", path);
    error_set(error, ERROR_FAILED, "cannot reach the service on %s: %s", path, g_strerror(cause));
    return cause == EACCES && error_hint(error, "only the service's user and group may use its socket");
}

static gboolean send_request(int fd, const Request *request)
{
    json_auto_t *object = request_to_json(request);
    g_autofree char *text = json_dumps(object, JSON_COMPACT);
    g_autofree char *line = g_strconcat(text, "\n", NULL);
    return send(fd, line, strlen(line), MSG_NOSIGNAL) == (ssize_t)strlen(line);
}

static gboolean take_refusal(const json_t *refusal, GError **error)
{
    json_int_t status = json_integer_value(json_object_get(refusal, "exit_status"));
    const char *message = json_string_value(json_object_get(refusal, "message"));
    return error_set(error, status == ERROR_WRONG ? ERROR_WRONG : ERROR_FAILED, "%s",
                     message ? message : "the service refused");
}

static gboolean converse(const char *path, const Request *request, ClientListener listener, void *data,
                         GError **error)
{
    int fd = socket_connect(path, PATIENCE);
    g_autoptr(FILE) stream = fd >= 0 ? fdopen(fd, "r") : NULL;
    if (!stream || !send_request(fd, request))
        return cannot_reach(path, errno, error);
    for (;;) {
        json_auto_t *line = json_loadf(stream, JSON_DISABLE_EOF_CHECK, NULL);
        void *entry = json_object_iter(line);
        if (!entry && ferror(stream) && errno == EAGAIN)
            return cannot_reach(path, EAGAIN, error);
        if (!entry) {
            error_set(error, ERROR_FAILED, "the service on %s went away before it had answered", path);
            return error_hint(error, "`scdd log` shows the runs that finished");
        }
        const char *member = json_object_iter_key(entry);
        if (g_str_equal(member, "done"))
            return TRUE;
        if (g_str_equal(member, "error"))
            return take_refusal(json_object_iter_value(entry), error);
        if (request->wait)
            socket_set_patience(fd, 0);
        if (listener)
            listener(member, json_object_iter_value(entry), data);
    }
}

gboolean ask_service(const char *socket_path, const char *config_path, const Request *request,
                     ClientListener listener, void *data, GError **error)
{
    if (socket_path)
        return converse(socket_path, request, listener, data, error);
    g_autoptr(Config) config = config_load(config_path, error);
    if (!config)
        return error_hint(error, "--socket PATH reaches the service without the job file");
    return converse(config->service.socket, request, listener, data, error);
}

void tell_service_of_pause(const Config *config, const Job *job, gboolean paused)
{
    Request news = {.kind = paused ? REQUEST_PAUSED : REQUEST_RESUMED, .jobs = (char *[]){job->name, NULL}};
    converse(config->service.socket, &news, NULL, NULL, NULL);
}
