/* The service's end of the control socket: clients, their requests and their deadlines. */
#pragma once

#include "service/request.h"

#include <systemd/sd-event.h>

typedef struct Control Control;

/* Clients go by number, as they may leave at any time. Returns how many calls of control_deliver are to come,
   or sets `error`. */
typedef guint (*ControlHandler)(const Request *request, guint64 client, void *data, GError **error);

Control *control_new(sd_event *loop, ControlHandler handler, void *data);

/* Moves to `path` if it is not there already. After a failure the earlier socket still works. */
gboolean control_listen(Control *control, const char *path, GError **error);

/* Sends the line {member: value}, and releases the value. */
void control_send(Control *control, guint64 number, const char *member, json_t *value);

/* Sends a result. After the last one, the conversation ends. */
void control_deliver(Control *control, guint64 number, json_t *result);

void control_free(Control *control);
