/* The control socket's file: claiming it, and connecting to it. */
#pragma once

#include <glib.h>

typedef struct {
    char *path;
    int fd; /* listening, and not blocking */
    int lock;
} Listener;

/* Fails if a live service has the socket, and replaces one that a dead service left. */
Listener *listener_open(const char *path, GError **error);

/* Removes the socket. */
void listener_close(Listener *listener);

/* A blocking descriptor whose reads and writes give up after `patience`, or -1 with errno set. */
int socket_connect(const char *path, GTimeSpan patience);

/* 0 waits for ever. */
void socket_set_patience(int fd, GTimeSpan patience);
