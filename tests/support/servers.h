/* What differs between the engines in making, starting and emptying a database, for database.c. */
#pragma once

#include "support/database.h"

typedef struct ServerKind {
    const char *name;
    const char *user;                            /* whom it runs as, if it refuses to be root */
    int stop_signal;                             /* an orderly stop that does not wait for clients */
    int death_signal;                            /* the quickest stop that leaves nothing behind */
    void (*create)(Database *);                  /* fills the folder, and sets odbc and own_odbc */
    void (*command)(Database *, GStrvBuilder *); /* NULL without a server */
    void (*empty)(Database *);                   /* `link` is closed afterwards */
    const char *lobby; /* replaces DATABASE=dw in own_odbc, to connect while that is not there; or NULL */
} ServerKind;

const ServerKind *server_kind_named(const char *name);

/* Starts one of the server's programs in its folder. */
Process *server_spawn(const Database *database, GStrvBuilder *command);
