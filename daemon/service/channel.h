/* A stream socket that carries one JSON object a line, and never blocks the event loop. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <systemd/sd-event.h>

typedef struct Channel Channel;

/* Neither may be NULL. Only `ended` may free the channel. */
typedef struct {
    /* The peer's one message: its first line, or all that it sent. NULL if that is past the limit. */
    void (*received)(const char *line, size_t length, void *data);
    /* The peer has gone, or all has been sent after channel_end. */
    void (*ended)(void *data);
} ChannelEvents;

/* Takes over `fd`. NULL if the event loop cannot watch it. */
Channel *channel_new(sd_event *loop, int fd, size_t limit, const ChannelEvents *events, void *data);

/* Releases the object. It is sent from the event loop, after what is being done now. */
void channel_send(Channel *channel, json_t *object);

void channel_end(Channel *channel);

/* Delivers what has already arrived, without waiting for the event loop. */
void channel_receive_now(Channel *channel);

/* Sends what the socket takes at once, and closes it. */
void channel_free(Channel *channel);
