#include "db/sockets.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <sys/stat.h>

Sockets sockets_since(const Sockets *before)
{
    Sockets open;
    struct stat status;
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++)
        open.has[descriptor] = !(before && before->has[descriptor]) && fstat(descriptor, &status) == 0
            && S_ISSOCK(status.st_mode);
    return open;
}

void sockets_sever(const Sockets *sockets)
{
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++)
        if (sockets->has[descriptor])
            shutdown(descriptor, SHUT_RDWR);
}

void sockets_keep_alive(const Sockets *sockets)
{
    static const int options[][3] = {{SOL_SOCKET, SO_KEEPALIVE, 1},
                                     {IPPROTO_TCP, TCP_KEEPIDLE, 30},
                                     {IPPROTO_TCP, TCP_KEEPINTVL, 10},
                                     {IPPROTO_TCP, TCP_KEEPCNT, 3}};
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++)
        for (size_t i = 0; sockets->has[descriptor] && i < G_N_ELEMENTS(options); i++)
            setsockopt(descriptor, options[i][0], options[i][1], &options[i][2], sizeof(int));
}

gboolean sockets_have_port(const Sockets *sockets, gint64 port)
{
    for (int descriptor = 0; descriptor < DESCRIPTORS_WATCHED; descriptor++) {
        /* The port stands at the same place in both families. */
        struct sockaddr_in6 address = {0};
        socklen_t length = sizeof address;
        if (sockets->has[descriptor] && getsockname(descriptor, (struct sockaddr *)&address, &length) == 0
            && address.sin6_family != AF_UNIX && ntohs(address.sin6_port) == port)
            return TRUE;
    }
    return FALSE;
}
