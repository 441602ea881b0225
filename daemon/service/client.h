/* A command's end of the control socket. */
#pragma once

#include "config/config.h"
#include "service/request.h"

/* Given each line of the answer but the last. `value` is only lent. */
typedef void (*ClientListener)(const char *member, json_t *value, void *data);

/* Asks the service on `socket_path`. Without that, the job file says where it listens. */
gboolean ask_service(const char *socket_path, const char *config_path, const Request *request,
                     ClientListener listener, void *data, GError **error);

/* Lets a running service know at once of a pause that was just set or lifted. It need not be running. */
void tell_service_of_pause(const Config *config, const Job *job, gboolean paused);
