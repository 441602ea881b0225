#include "support/servers.h"

#include <unistd.h>

static void add_formatted(GStrvBuilder *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void add_formatted(GStrvBuilder *command, const char *format, ...)
{
    RIG_FORMAT(word, format);
    g_strv_builder_add(command, word);
}

static char *installed(const char *pattern)
{
    g_auto(GStrv) paths = rig_glob(pattern);
    return g_strdup(paths[g_strv_length(paths) - 1]);
}

static void add_program(GStrvBuilder *command, const char *pattern)
{
    g_autofree char *path = installed(pattern);
    g_strv_builder_add(command, path);
}

Process *server_spawn(const Database *database, GStrvBuilder *command)
{
    g_auto(GStrv) argv = g_strv_builder_end(command);
    /* Two servers that share a folder for temporary files can delete each other's. */
    g_autofree char *temporary = g_strconcat("TMPDIR=", database->folder, NULL);
    const char *env[] = {"LD_LIBRARY_PATH", "TZ=UTC", temporary, NULL};
    ProcessOptions options = {database->folder, database->kind->user, env, database->kind->death_signal};
    return process_start((const char *const *)argv, &options);
}

static void run_installer(const Database *database, GStrvBuilder *command)
{
    g_autoptr(Outcome) outcome = process_finish(server_spawn(database, command));
    outcome_expect(outcome, 0);
}

static char *address(const Database *database, const char *driver, const char *rest)
{
    return g_strdup_printf("DRIVER={%s};SERVER=127.0.0.1;PORT=%d;DATABASE=dw;%s", driver, database->port,
                           rest);
}

/* SQLite */

static void sqlite_create(Database *database)
{
    database->odbc = g_strdup_printf("DRIVER={SQLite3};Database=%s/dw.db%s", database->folder,
                                     database->production ? "" : ";SyncPragma=OFF");
    database->own_odbc =
        g_strdup_printf("%s;Timeout=%d;BigInt=1", database->odbc, RIG_DEADLINE_SECONDS * 1000);
}

static void sqlite_empty(Database *database)
{
    g_clear_pointer(&database->link, link_close);
    const char *suffixes[] = {"", "-wal", "-shm"};
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *path = g_strconcat(database->folder, "/dw.db", suffixes[i], NULL);
        unlink(path);
    }
    database->link = database_connect(database);
    link_exec(database->link, "PRAGMA journal_mode = WAL");
}

/* MariaDB and MySQL */

static void add_innodb_settings(const Database *database, GStrvBuilder *command, const char *log_size_option)
{
    g_strv_builder_add(command, "--no-defaults");
    add_formatted(command, "--datadir=%s/data", database->folder);
    add_formatted(command, "--%s=%s", log_size_option, database->production ? "512M" : "32M");
    if (geteuid() == 0)
        g_strv_builder_add(command, "--user=root");
    if (database->production)
        g_strv_builder_add(command, "--innodb-buffer-pool-size=3G");
    else
        g_strv_builder_add_many(command, "--innodb-flush-log-at-trx-commit=2", "--innodb-doublewrite=0",
                                "--innodb-file-per-table=0", "--innodb-flush-method=nosync",
                                "--innodb-use-native-aio=0", NULL);
}

static void add_mysql_address(const Database *database, GStrvBuilder *command)
{
    g_strv_builder_add_many(command, "--bind-address=127.0.0.1", "--character-set-server=utf8mb4", NULL);
    add_formatted(command, "--port=%d", database->port);
    add_formatted(command, "--socket=%s/socket", database->folder);
}

static void mysql_family_empty(Database *database)
{
    link_exec(database->link, "DROP DATABASE IF EXISTS dw");
    link_exec(database->link, "CREATE DATABASE dw");
}

static void mariadb_create(Database *database)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_program(command, "/usr/bin/mariadb-install-db");
    add_innodb_settings(database, command, "innodb-log-file-size");
    g_strv_builder_add_many(command, "--auth-root-authentication-method=normal", "--skip-test-db",
                            "--skip-name-resolve", "--debug-no-sync", NULL);
    run_installer(database, command);
    database->odbc = address(database, "MariaDB Unicode", "UID=root");
    database->own_odbc = address(database, "MariaDB Unicode", "UID=root;CHARSET=utf8mb4");
}

static void mariadb_command(Database *database, GStrvBuilder *command)
{
    add_program(command, "/usr/sbin/mariadbd");
    add_innodb_settings(database, command, "innodb-log-file-size");
    add_mysql_address(database, command);
    if (!database->production)
        g_strv_builder_add(command, "--debug-no-sync");
}

static char *mysql_path(const char *name)
{
    const char *home = g_getenv("SCDD_TEST_MYSQL");
    return home ? g_build_filename(home, name, NULL)
                : g_build_filename(g_get_user_cache_dir(), "scdd", "mysql", name, NULL);
}

gboolean database_has_mysql(void)
{
    g_autofree char *program = mysql_path("bin/mysqld");
    return g_file_test(program, G_FILE_TEST_EXISTS);
}

static char *in_mysql_home(const char *pattern)
{
    g_autofree char *path = mysql_path(pattern);
    return installed(path);
}

/* conda-forge's driver needs a newer libstdc++ and OpenSSL than Debian's. It finds its own unless Debian's
   are loaded already, as they are by the sanitizers or by another driver. So the test's children are given a
   library path that holds just those. */
static void offer_mysql_libraries(void)
{
    static gboolean offered;
    if (offered)
        return;
    offered = TRUE;
    g_autofree char *folder = rig_folder("libraries");
    const char *names[] = {"libstdc++.so.6", "libgcc_s.so.1", "libssl.so.3", "libcrypto.so.3"};
    g_autofree char *libraries = in_mysql_home("lib");
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *library = g_build_filename(libraries, names[i], NULL);
        g_autofree char *alias = g_build_filename(folder, names[i], NULL);
        if (symlink(library, alias) != 0)
            rig_fail("cannot make %s: %s", alias, g_strerror(errno));
    }
    g_setenv("LD_LIBRARY_PATH", folder, TRUE);
}

static void add_mysqld(const Database *database, GStrvBuilder *command)
{
    g_autofree char *program = in_mysql_home("bin/mysqld");
    g_strv_builder_add(command, program);
    add_innodb_settings(database, command, "innodb-redo-log-capacity");
    g_strv_builder_add_many(command, "--skip-log-bin", "--performance-schema=0", NULL);
}

/* scdd gets MySQL's own driver. The test's session uses MariaDB's, which loads in any process. */
static void mysql_create(Database *database)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_mysqld(database, command);
    g_strv_builder_add(command, "--initialize-insecure");
    run_installer(database, command);
    offer_mysql_libraries();
    g_autofree char *driver = in_mysql_home("lib/libmyodbc*w.so");
    database->odbc = address(database, driver, "UID=root");
    database->own_odbc = address(database, "MariaDB Unicode", "UID=root;CHARSET=utf8mb4");
}

static void mysql_command(Database *database, GStrvBuilder *command)
{
    add_mysqld(database, command);
    add_mysql_address(database, command);
    g_strv_builder_add(command, "--mysqlx=OFF");
}

/* PostgreSQL */

static void postgres_create(Database *database)
{
    g_autoptr(GStrvBuilder) command = g_strv_builder_new();
    add_program(command, "/usr/lib/postgresql/*/bin/initdb");
    g_strv_builder_add_many(command, "--pgdata=data", "--auth=trust", "--username=postgres",
                            "--encoding=UTF8", "--locale=C.UTF-8", "--no-sync", NULL);
    run_installer(database, command);
    database->odbc = address(database, "PostgreSQL Unicode", "UID=postgres");
    database->own_odbc =
        address(database, "PostgreSQL ANSI", "UID=postgres;CommLog=0;UseServerSidePrepare=0;LFConversion=0");
}

static void postgres_command(Database *database, GStrvBuilder *command)
{
    add_program(command, "/usr/lib/postgresql/*/bin/postgres");
    g_strv_builder_add_many(command, "-D", "data", "--listen_addresses=127.0.0.1",
                            "--unix_socket_directories=", NULL);
    add_formatted(command, "--port=%d", database->port);
    if (database->production)
        g_strv_builder_add_many(command, "--shared_buffers=2GB", "--max_wal_size=4GB", NULL);
    else
        g_strv_builder_add_many(command, "--fsync=off", "--full_page_writes=off", "--shared_buffers=32MB",
                                "--dynamic_shared_memory_type=mmap", NULL);
}

/* A new database would be simpler, and takes ten times as long. */
static void postgres_empty(Database *database)
{
    Link *link = database->link;
    if (link_number(link, "SELECT count(*) FROM pg_database WHERE datname = 'dw'") == 0) {
        link_exec(link, "CREATE DATABASE dw");
        return;
    }
    g_autoptr(GPtrArray) schemas = link_rows(link,
                                             "SELECT quote_ident(nspname) FROM pg_namespace WHERE "
                                             "nspname !~ '^pg_' AND nspname <> 'information_schema'");
    for (guint i = 0; i < schemas->len; i++)
        link_exec(link, "DROP SCHEMA %s CASCADE", *(GStrv)schemas->pdata[i]);
    link_exec(link,
              "CREATE SCHEMA public; GRANT USAGE ON SCHEMA public TO PUBLIC; ALTER DATABASE dw RESET ALL");
}

/* Virtuoso */

static void virtuoso_create(Database *database)
{
    g_autofree char *path = g_build_filename(database->folder, "virtuoso.ini", NULL);
    g_autofree char *settings =
        g_strdup_printf("[Database]\nDatabaseFile = dw.db\nTempStorage = Temp\n"
                        "[Temp]\nDatabaseFile = temp.db\n"
                        "[Parameters]\nServerPort = 127.0.0.1:%d\nDisableUnixSocket = 1\n"
                        "LiteMode = 1\nCaseMode = 2\nCheckpointSyncMode = 0\n"
                        "NumberOfBuffers = 20000\nMaxClientConnections = 20\n",
                        database->port);
    rig_write_file(path, settings);
    g_autofree char *driver = installed("/usr/lib/*/odbc/virtodbc_r.so");
    database->odbc = g_strdup_printf("DRIVER=%s;HOST=127.0.0.1:%d;UID=dba;PWD=dba", driver, database->port);
    database->own_odbc = g_strdup(database->odbc);
}

static void virtuoso_command(G_GNUC_UNUSED Database *database, GStrvBuilder *command)
{
    add_program(command, "/usr/bin/virtuoso-t");
    g_strv_builder_add_many(command, "+foreground", "+configfile", "virtuoso.ini", NULL);
}

/* It has one database, which holds the server's own tables too. */
static void virtuoso_empty(Database *database)
{
    g_auto(GStrv) tables = link_tables(database->link);
    if (!database->first_tables)
        database->first_tables = g_strdupv(tables);
    g_autoptr(GStrvBuilder) added = g_strv_builder_new();
    for (GStrv name = tables; *name; name++)
        if (!g_strv_contains((const char *const *)database->first_tables, *name))
            g_strv_builder_add(added, *name);
    g_auto(GStrv) names = g_strv_builder_end(added);
    link_drop_tables(database->link, names);
}

static const ServerKind kinds[] = {
    {"sqlite", NULL, 0, 0, sqlite_create, NULL, sqlite_empty, NULL},
    {"mariadb", NULL, SIGTERM, SIGKILL, mariadb_create, mariadb_command, mysql_family_empty,
     "DATABASE=mysql"},
    {"mysql", NULL, SIGTERM, SIGKILL, mysql_create, mysql_command, mysql_family_empty, "DATABASE=mysql"},
    {"postgres", "nobody", SIGINT, SIGQUIT, postgres_create, postgres_command, postgres_empty,
     "DATABASE=postgres"},
    {"virtuoso", NULL, SIGTERM, SIGKILL, virtuoso_create, virtuoso_command, virtuoso_empty, NULL},
};

const ServerKind *server_kind_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_str_equal(name, kinds[i].name))
            return &kinds[i];
    rig_fail("the tests can start sqlite, mariadb, mysql, postgres and virtuoso, but not \"%s\"", name);
}
