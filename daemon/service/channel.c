#include "service/channel.h"

#include <errno.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

struct Channel {
    int fd;
    sd_event_source *source;
    size_t limit;
    GString *input; /* NULL once the message is delivered */
    GString *output;
    gboolean ending;
    const ChannelEvents *events;
    void *data;
};

static void watch(const Channel *channel)
{
    gboolean writes = channel->output->len || channel->ending;
    sd_event_source_set_io_events(channel->source, (channel->input ? EPOLLIN : 0) | (writes ? EPOLLOUT : 0));
}

void channel_receive_now(Channel *channel)
{
    while (channel->input) {
        char piece[16384];
        ssize_t got = recv(channel->fd, piece, sizeof piece, MSG_DONTWAIT);
        if (got < 0 && errno == EAGAIN)
            return;
        const char *line_end = got > 0 ? memchr(piece, '\n', got) : NULL;
        g_string_append_len(channel->input, piece, line_end ? line_end - piece : MAX(got, 0));
        gboolean too_long = channel->input->len > channel->limit;
        if (got <= 0 || line_end || too_long) {
            g_autoptr(GString) line = g_steal_pointer(&channel->input);
            channel->events->received(too_long ? NULL : line->str, line->len, channel->data);
        }
    }
}

/* FALSE if the peer takes no more. */
static gboolean flush(Channel *channel)
{
    if (!channel->output->len)
        return TRUE;
    ssize_t sent = send(channel->fd, channel->output->str, channel->output->len, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent < 0)
        return errno == EAGAIN;
    g_string_erase(channel->output, 0, sent);
    return TRUE;
}

static int on_ready(G_GNUC_UNUSED sd_event_source *source, G_GNUC_UNUSED int fd, uint32_t ready, void *data)
{
    Channel *channel = data;
    gboolean broken = !flush(channel) || ready & (EPOLLHUP | EPOLLERR);
    channel_receive_now(channel);
    if (broken || (channel->ending && !channel->output->len)) {
        sd_event_source_set_enabled(channel->source, SD_EVENT_OFF);
        channel->events->ended(channel->data);
    } else {
        watch(channel);
    }
    return 0;
}

Channel *channel_new(sd_event *loop, int fd, size_t limit, const ChannelEvents *events, void *data)
{
    Channel *channel = g_new(Channel, 1);
    *channel = (Channel){.fd = fd,
                         .limit = limit,
                         .input = g_string_new(NULL),
                         .output = g_string_new(NULL),
                         .events = events,
                         .data = data};
    if (sd_event_add_io(loop, &channel->source, fd, EPOLLIN, on_ready, channel) < 0)
        g_clear_pointer(&channel, channel_free);
    return channel;
}

void channel_send(Channel *channel, json_t *object)
{
    g_autofree char *line = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    g_string_append_printf(channel->output, "%s\n", line ? line : "null");
    watch(channel);
}

void channel_end(Channel *channel)
{
    channel->ending = TRUE;
    watch(channel);
}

void channel_free(Channel *channel)
{
    flush(channel);
    sd_event_source_disable_unref(channel->source);
    close(channel->fd);
    if (channel->input)
        g_string_free(channel->input, TRUE);
    g_string_free(channel->output, TRUE);
    g_free(channel);
}
