#include "service/socket.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

static gboolean make_address(const char *path, struct sockaddr_un *address)
{
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    errno = ENAMETOOLONG;
    return g_strlcpy(address->sun_path, path, sizeof address->sun_path) < sizeof address->sun_path;
}

void socket_set_patience(int fd, GTimeSpan patience)
{
    struct timeval limit = {patience / G_TIME_SPAN_SECOND, patience % G_TIME_SPAN_SECOND};
    setsockopt(fd, SOL_SOCKET, SO_RCVTIMEO, &limit, sizeof limit);
    setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &limit, sizeof limit);
}

int socket_connect(const char *path, GTimeSpan patience)
{
    struct sockaddr_un address;
    int fd = make_address(path, &address) ? socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0) : -1;
    if (fd < 0)
        return -1;
    socket_set_patience(fd, patience);
    if (connect(fd, (struct sockaddr *)&address, sizeof address) == 0)
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

static gboolean cannot_listen(const char *path, const char *cause, GError **error)
{
    error_set(error, ERROR_FAILED, "cannot listen on %s: %s", path, cause);
    return error_hint(error, "service.socket in the job file sets the place");
}

static gboolean already_taken(const char *path, GError **error)
{
    error_set(error, ERROR_FAILED, "another service is already running on %s", path);
    return error_hint(error, "stop it first, or give this one a service.socket of its own");
}

/* The kernel frees the lock when its holder dies, and two services that start together cannot both win it.
   Its file stays, as removing it would let two lock different files of one name. */
static gboolean take_lock(Listener *listener, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(listener->path);
    g_autofree char *lock_path = g_strconcat(listener->path, ".lock", NULL);
    if (g_mkdir_with_parents(folder, 0750) != 0
        || (listener->lock = open(lock_path, O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0640)) < 0)
        return cannot_listen(listener->path, g_strerror(errno), error);
    return flock(listener->lock, LOCK_EX | LOCK_NB) == 0 || already_taken(listener->path, error);
}

static gboolean remove_stale_socket(const char *path, GError **error)
{
    struct stat file;
    if (lstat(path, &file) != 0)
        return TRUE;
    if (!S_ISSOCK(file.st_mode))
        return cannot_listen(path, "it exists and is not a socket", error);
    int fd = socket_connect(path, G_TIME_SPAN_SECOND);
    if (fd >= 0) {
        close(fd);
        return already_taken(path, error);
    }
    return (errno == ECONNREFUSED && unlink(path) == 0) || cannot_listen(path, g_strerror(errno), error);
}

static gboolean start_listening(Listener *listener, const struct sockaddr_un *address, GError **error)
{
    listener->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    /* By the mask, so that the socket is not open to others for even a moment. */
    mode_t mask = umask(0117);
    gboolean listens = listener->fd >= 0
        && bind(listener->fd, (const struct sockaddr *)address, sizeof *address) == 0
        && listen(listener->fd, SOMAXCONN) == 0;
    umask(mask);
    return listens || cannot_listen(listener->path, g_strerror(errno), error);
}

static void release(Listener *listener)
{
    if (listener->fd >= 0)
        close(listener->fd);
    if (listener->lock >= 0)
        close(listener->lock);
    g_free(listener->path);
    g_free(listener);
}

Listener *listener_open(const char *path, GError **error)
{
    struct sockaddr_un address;
    if (!make_address(path, &address)) {
        error_set(error, ERROR_WRONG, "the path of the socket %s is too long", path);
        error_hint(error, "give service.socket a path of at most %zu bytes", sizeof address.sun_path - 1);
        return NULL;
    }
    Listener *listener = g_new(Listener, 1);
    *listener = (Listener){.path = g_strdup(path), .fd = -1, .lock = -1};
    if (!(take_lock(listener, error) && remove_stale_socket(path, error)
          && start_listening(listener, &address, error)))
        g_clear_pointer(&listener, release);
    return listener;
}

void listener_close(Listener *listener)
{
    unlink(listener->path);
    release(listener);
}
