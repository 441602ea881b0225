#include "support/servers.h"

#include <netinet/in.h>
#include <sys/un.h>
#include <unistd.h>

static gboolean can_bind(int family, const void *address, socklen_t size, gboolean hold)
{
    int descriptor = socket(family, SOCK_STREAM | SOCK_CLOEXEC, 0);
    gboolean bound = bind(descriptor, address, size) == 0;
    if (!bound || !hold)
        close(descriptor);
    return bound;
}

/* The port must stay ours while the server is down. It lies below those that the kernel hands to clients,
   and an abstract socket of its name, held until the program ends, keeps other tests off it. */
static int claim_port(void)
{
    for (int port = 21000; port < 32000; port++) {
        struct sockaddr_un claim = {.sun_family = AF_UNIX};
        g_snprintf(claim.sun_path + 1, sizeof claim.sun_path - 1, "scdd-test-port-%d", port);
        struct sockaddr_in address = {
            .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
        if (can_bind(AF_UNIX, &claim, sizeof claim, TRUE)
            && can_bind(AF_INET, &address, sizeof address, FALSE))
            return port;
    }
    rig_fail("there is no free port on 127.0.0.1");
}

static void launch(Database *database, const char *odbc)
{
    if (database->kind->command) {
        g_autoptr(GStrvBuilder) command = g_strv_builder_new();
        database->kind->command(database, command);
        if (database->settings)
            g_strv_builder_addv(command, (const char **)database->settings);
        database->server = server_spawn(database, command);
    }
    g_autofree char *problem = NULL;
    gint64 started = g_get_monotonic_time();
    while (!(database->link = link_connect(database->flavour, odbc, &problem))) {
        if (!database->server)
            rig_fail("cannot connect to %s: %s", database->kind->name, problem);
        if (process_has_ended(database->server))
            rig_fail("%s did not start:\n%s", database->kind->name,
                     rig_read_file(database->server->err_path));
        rig_pause(started, problem);
    }
}

Database *database_start(const char *engine)
{
    return database_start_with(engine, &(DatabaseOptions){0});
}

Database *database_start_with(const char *engine, const DatabaseOptions *options)
{
    const ServerKind *kind = server_kind_named(engine);
    Database *database = g_new0(Database, 1);
    database->kind = kind;
    database->flavour = flavour_named(engine);
    database->folder = rig_folder(engine);
    database->port = kind->command ? claim_port() : 0;
    database->production = options->production;
    database->settings = g_strdupv((GStrv)options->settings);
    kind->create(database);
    g_autofree char *first_odbc = kind->lobby ? rig_replace(database->own_odbc, "DATABASE=dw", kind->lobby)
                                              : g_strdup(database->own_odbc);
    launch(database, first_odbc);
    database_reset(database);
    return database;
}

gboolean database_is(const Database *database, const char *engine)
{
    return g_str_equal(database->flavour->name, engine);
}

gboolean database_is_mysql_family(const Database *database)
{
    return database_is(database, "mariadb") || database_is(database, "mysql");
}

Link *database_connect(const Database *database)
{
    g_autofree char *problem = NULL;
    Link *link = link_connect(database->flavour, database->own_odbc, &problem);
    if (!link)
        rig_fail("cannot connect to %s: %s", database->flavour->name, problem);
    return link;
}

char *database_odbc_as(const Database *database, const char *user)
{
    const char *account = strstr(database->odbc, "UID=");
    if (!account)
        rig_fail("%s has no accounts", database->flavour->name);
    return g_strdup_printf("%.*sUID=%s", (int)(account - database->odbc), database->odbc, user);
}

void database_reset(Database *database)
{
    /* A test that failed may have left the server down or frozen, or its session in a transaction. */
    database_thaw(database);
    if (!database->link)
        database_restart(database);
    link_rollback(database->link);
    database->kind->empty(database);
    g_clear_pointer(&database->link, link_close);
    database->link = database_connect(database);
}

static void signal_frozen(Database *database, int signal)
{
    g_autoptr(GArray) pids = g_steal_pointer(&database->frozen);
    for (guint i = 0; pids && i < pids->len; i++) {
        kill(g_array_index(pids, GPid, i), signal);
        rig_note_stopped(g_array_index(pids, GPid, i), FALSE);
    }
}

void database_freeze(Database *database)
{
    if (!database->server)
        rig_fail("%s has no server running", database->flavour->name);
    if (database->frozen)
        return;
    /* The parent first, so that it neither starts nor reaps a child meanwhile. */
    GPid parent = database->server->pid;
    kill(parent, SIGSTOP);
    database->frozen = process_children(parent);
    g_array_append_val(database->frozen, parent);
    for (guint i = 0; i < database->frozen->len; i++) {
        rig_note_stopped(g_array_index(database->frozen, GPid, i), TRUE);
        kill(g_array_index(database->frozen, GPid, i), SIGSTOP);
    }
}

void database_thaw(Database *database)
{
    signal_frozen(database, SIGCONT);
}

static void end_server(Database *database, int signal)
{
    database_thaw(database);
    g_clear_pointer(&database->link, link_close);
    if (!database->server)
        return;
    kill(database->server->pid, signal);
    outcome_free(process_finish(g_steal_pointer(&database->server)));
}

void database_stop(Database *database)
{
    end_server(database, database->kind->stop_signal);
}

static gboolean is_gone(GPid pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/status", pid);
    g_autofree char *status = NULL;
    return !g_file_get_contents(path, &status, NULL, NULL) || strstr(status, "\nState:\tZ");
}

void database_kill(Database *database)
{
    database_freeze(database);
    g_autoptr(GArray) pids = g_array_copy(database->frozen);
    signal_frozen(database, SIGKILL);
    /* PostgreSQL does not start again while one of its old processes is left. */
    for (guint i = 0; i < pids->len; i++)
        rig_wait_until(is_gone(g_array_index(pids, GPid, i)));
    end_server(database, SIGKILL);
}

void database_restart(Database *database)
{
    database_stop(database);
    launch(database, database->own_odbc);
}

void database_free(Database *database)
{
    end_server(database, database->kind->death_signal);
    g_free(database->odbc);
    g_free(database->own_odbc);
    g_free(database->folder);
    g_strfreev(database->settings);
    g_strfreev(database->first_tables);
    g_free(database);
}
