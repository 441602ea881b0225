/* The sockets that drivers open. ODBC cannot bound a wait for the network, so scdd reaches past it. */
#pragma once

#include <glib.h>

/* A run opens a handful of descriptors, and the kernel gives out the lowest. */
enum { DESCRIPTORS_WATCHED = 256 };

typedef struct {
    guint8 has[DESCRIPTORS_WATCHED];
} Sockets;

/* Those that are open now, and not among `before`, which may be NULL. */
Sockets sockets_since(const Sockets *before);
/* Frees any call that waits on them. */
void sockets_sever(const Sockets *sockets);
/* Has the kernel give up on a host that has gone, after about a minute. */
void sockets_keep_alive(const Sockets *sockets);
/* Whether one of them is a TCP socket with that local port. */
gboolean sockets_have_port(const Sockets *sockets, gint64 port);
