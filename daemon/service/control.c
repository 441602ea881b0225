#include "service/control.h"

#include "base/error.h"
#include "service/channel.h"
#include "service/socket.h"
#include "service/timer.h"

#include <sys/socket.h>

/* For sending the request, and again for reading the end of the answer. */
#define CLIENT_PATIENCE (10 * G_TIME_SPAN_SECOND)
#define REST_AFTER_FAILED_ACCEPT G_TIME_SPAN_SECOND

/* Well under the usual limit of 1,024 descriptors, so that clients cannot keep workers from starting. */
enum { MOST_CLIENTS = 256, MOST_WAITERS = MOST_CLIENTS - 16 };

struct Control {
    sd_event *loop;
    Listener *listener;
    sd_event_source *arrivals;
    sd_event_source *rest;
    GPtrArray *clients; /* of Client, oldest first */
    guint64 clients_seen;
    ControlHandler handler;
    void *data;
};

typedef struct {
    Control *control;
    guint64 number;
    Channel *channel;
    sd_event_source *deadline;
    guint results_to_come;
} Client;

static void client_free(gpointer data)
{
    Client *client = data;
    g_clear_pointer(&client->channel, channel_free);
    sd_event_source_disable_unref(client->deadline);
    g_free(client);
}

static void drop(void *data)
{
    Client *client = data;
    g_ptr_array_remove(client->control->clients, client);
}

static int on_deadline(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED uint64_t time, void *client)
{
    drop(client);
    return 0;
}

static Client *find_client(const Control *control, guint64 number)
{
    for (guint i = 0; i < control->clients->len; i++)
        if (((Client *)control->clients->pdata[i])->number == number)
            return control->clients->pdata[i];
    return NULL;
}

static void conclude(Client *client, const GError *error)
{
    channel_send(client->channel,
                 error ? json_pack("{s:{s:s, s:i}}", "error", "message", error->message, "exit_status",
                                   error_exit_status(error))
                       : json_pack("{s:b}", "done", TRUE));
    channel_end(client->channel);
    timer_set_after(client->deadline, CLIENT_PATIENCE);
}

void control_send(Control *control, guint64 number, const char *member, json_t *value)
{
    const Client *client = find_client(control, number);
    if (client)
        channel_send(client->channel, json_pack("{s:o}", member, value));
    else
        json_decref(value);
}

void control_deliver(Control *control, guint64 number, json_t *result)
{
    control_send(control, number, "result", result);
    Client *client = find_client(control, number);
    if (client && --client->results_to_come == 0)
        conclude(client, NULL);
}

static guint count_waiters(const Control *control)
{
    guint waiters = 0;
    for (guint i = 0; i < control->clients->len; i++)
        waiters += ((Client *)control->clients->pdata[i])->results_to_come > 0;
    return waiters;
}

static void serve_request(Client *client, const char *line, size_t length, GError **error)
{
    Control *control = client->control;
    g_auto(Request) request = {0};
    if (!line)
        error_set(error, ERROR_WRONG, "the request is longer than %d bytes", LONGEST_REQUEST);
    else if (!request_parse(line, length, &request, error))
        return;
    else if (request.wait && count_waiters(control) >= MOST_WAITERS)
        error_set(error, ERROR_FAILED, "%d clients are already waiting for runs", MOST_WAITERS);
    else
        client->results_to_come = control->handler(&request, client->number, control->data, error);
}

static void on_request(const char *line, size_t length, void *data)
{
    Client *client = data;
    g_autoptr(GError) error = NULL;
    serve_request(client, line, length, &error);
    if (client->results_to_come)
        timer_set(client->deadline, MICROS_MAX);
    else
        conclude(client, error);
}

/* The oldest client that waits for no run is a silent or a slow one. */
static void make_room(Control *control)
{
    for (guint i = 0; i < control->clients->len && control->clients->len >= MOST_CLIENTS; i++)
        if (!((Client *)control->clients->pdata[i])->results_to_come)
            g_ptr_array_remove_index(control->clients, i);
}

static void admit(Control *control, int fd)
{
    static const ChannelEvents events = {on_request, drop};
    make_room(control);
    Client *client = g_new(Client, 1);
    *client = (Client){.control = control,
                       .number = ++control->clients_seen,
                       .channel = channel_new(control->loop, fd, LONGEST_REQUEST, &events, client),
                       .deadline = timer_new(control->loop, on_deadline, client)};
    g_ptr_array_add(control->clients, client);
    if (client->channel)
        timer_set_after(client->deadline, CLIENT_PATIENCE);
    else
        drop(client);
}

static int on_arrival(sd_event_source *source, int fd, G_GNUC_UNUSED uint32_t ready, void *data)
{
    Control *control = data;
    int accepted = accept4(fd, NULL, NULL, SOCK_CLOEXEC | SOCK_NONBLOCK);
    if (accepted >= 0) {
        admit(control, accepted);
    } else {
        /* Out of descriptors, the socket stays readable and the loop would spin. */
        sd_event_source_set_enabled(source, SD_EVENT_OFF);
        timer_set_after(control->rest, REST_AFTER_FAILED_ACCEPT);
    }
    return 0;
}

static int on_rested(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED uint64_t time, void *data)
{
    return sd_event_source_set_enabled(((Control *)data)->arrivals, SD_EVENT_ON);
}

Control *control_new(sd_event *loop, ControlHandler handler, void *data)
{
    Control *control = g_new(Control, 1);
    *control = (Control){.loop = loop,
                         .rest = timer_new(loop, on_rested, control),
                         .clients = g_ptr_array_new_with_free_func(client_free),
                         .handler = handler,
                         .data = data};
    return control;
}

static void stop_listening(Control *control)
{
    sd_event_source_disable_unref(control->arrivals);
    g_clear_pointer(&control->listener, listener_close);
}

gboolean control_listen(Control *control, const char *path, GError **error)
{
    if (control->listener && g_str_equal(path, control->listener->path))
        return TRUE;
    Listener *listener = listener_open(path, error);
    if (!listener)
        return FALSE;
    sd_event_source *arrivals = NULL;
    int status = sd_event_add_io(control->loop, &arrivals, listener->fd, EPOLLIN, on_arrival, control);
    if (status < 0) {
        listener_close(listener);
        return error_set(error, ERROR_FAILED, "cannot watch %s: %s", path, g_strerror(-status));
    }
    stop_listening(control);
    control->listener = listener;
    control->arrivals = arrivals;
    return TRUE;
}

void control_free(Control *control)
{
    stop_listening(control);
    sd_event_source_disable_unref(control->rest);
    g_ptr_array_unref(control->clients);
    g_free(control);
}
