/* A throwaway database on a real engine, in a scratch folder and on a free port of 127.0.0.1. Its server
   dies with the test. */
#pragma once

#include "support/link.h"
#include "support/process.h"

typedef struct {
    gboolean production; /* durable commits and large buffers, for measuring; else the fastest start */
    const char *const *settings; /* more words for the server's command line; may be NULL */
} DatabaseOptions;

typedef struct {
    const Flavour *flavour;
    char *odbc; /* the connection string for scdd */
    Link *link; /* the test's session; a new one after each restart, and NULL while the server is down */
    char *folder;
    int port;

    /* The rig's own. */
    const struct ServerKind *kind;
    char *own_odbc;
    gboolean production;
    GStrv settings;
    Process *server;
    GArray *frozen;
    GStrv first_tables;
} Database;

/* An empty database named dw on sqlite, mariadb, mysql, postgres or virtuoso. Fails if the engine is not
   installed. MySQL is looked for in $SCDD_TEST_MYSQL, else in the cache where `./run test` puts it. */
Database *database_start(const char *engine);
Database *database_start_with(const char *engine, const DatabaseOptions *options);

gboolean database_has_mysql(void);

void database_free(Database *database);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Database, database_free)

gboolean database_is(const Database *database, const char *engine);
gboolean database_is_mysql_family(const Database *database);

/* One more session. */
Link *database_connect(const Database *database);

/* The connection string for another account, without a password. */
char *database_odbc_as(const Database *database, const char *user);

/* Empties the database. The test's other sessions must be closed; `link` is a new one afterwards. */
void database_reset(Database *database);

/* These are for servers; SQLite has none. The data and the port outlast a stop and a kill. */
void database_stop(Database *database);
void database_kill(Database *database);
void database_restart(Database *database); /* stops it first if it is up */
void database_freeze(Database *database);  /* SIGSTOP, to every process of the server */
void database_thaw(Database *database);
