/* Servers, accounts and poolers as other people set them up. Each engine has its own tests. */
#include "scenarios/fixture.h"
#include "scenarios/gate.h"

#include <netinet/in.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

static void stage_and_write_job(const char *source_keys)
{
    EXEC("CREATE TABLE stg (id int, name varchar(20))");
    EXEC("INSERT INTO stg VALUES (1, 'oak')");
    project_write(project, "jobs: {j: {source: {table: stg, %s}, target: dim, key: id, lock_timeout: 2s}}",
                  source_keys);
}

static void expect_failure(const char *command, int status, const char *words)
{
    g_autoptr(Outcome) outcome = project_run(project, "%s", command);
    outcome_expect(outcome, status);
    if (!strstr(outcome->err, words))
        rig_fail("scdd should say \"%s\":\n%s", words, outcome->err);
}

static void replace_in_odbc(const char *old, const char *replacement)
{
    g_autofree char *before = project->odbc;
    project->odbc = rig_replace(before, old, replacement);
}

static void use_port(int port)
{
    g_autofree char *old = g_strdup_printf("PORT=%d", database->port),
                    *replacement = g_strdup_printf("PORT=%d", port);
    replace_in_odbc(old, replacement);
}

/* A socket that takes connections on 127.0.0.1, and never answers. */
static int listen_silently(int *port)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t length = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (listener < 0 || bind(listener, (struct sockaddr *)&address, length) || listen(listener, 8)
        || getsockname(listener, (struct sockaddr *)&address, &length))
        rig_fail("cannot listen on 127.0.0.1");
    *port = ntohs(address.sin_port);
    return listener;
}

/* The source is in the server under test, and the target in a SQLite file. */
static Database *load_from_afar(const char *odbc, const char *source_keys)
{
    Database *home = database_start("sqlite");
    project_write(project,
                  "  home: {odbc: '%s'}\n  far: {odbc: '%s'}\njobs: {j: {connection: home, source: "
                  "{connection: far, %s}, target: dim, key: id}}",
                  home->odbc, odbc, source_keys);
    project_expect(project, 0, "check");
    expect_count("run j", "new", 1);
    return home;
}

static void a_server_that_never_answers_is_given_up(G_GNUC_UNUSED void **state)
{
    int port, listener = listen_silently(&port);
    use_port(port);
    stage_and_write_job("");
    expect_failure("run j", 1, "does not answer");
    close(listener);
}

static void a_connection_that_dies_without_a_word_ends_the_run(G_GNUC_UNUSED void **state)
{
    g_autofree char *where = g_strdup_printf("where: \"%s\"", gate_condition(database));
    stage_and_write_job(where);
    project_write(project, "jobs: {j: {source: {table: stg, %s}, target: dim, key: id, lock_timeout: 1h}}",
                  where);
    g_autoptr(Link) gate = gate_close_on_read(database);
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    database_freeze(database);
    g_autoptr(Outcome) outcome = process_finish(run);
    database_thaw(database);
    outcome_expect(outcome, 1);
    assert_non_null(strstr(outcome->err, "does not answer"));
}

static void a_slow_statement_is_left_alone(G_GNUC_UNUSED void **state)
{
    stage_and_write_job(database_is(database, "postgres")
                            ? "compute: {nap: \"CAST(pg_sleep(35) AS text)\"}, watermark: id"
                            : "compute: {nap: SLEEP(35)}, watermark: id");
    expect_count("run j", "new", 1);
}

static void the_target_waits_for_a_slow_source(G_GNUC_UNUSED void **state)
{
    gboolean postgres = database_is(database, "postgres");
    stage_and_write_job("");
    EXEC(postgres ? "ALTER DATABASE dw SET idle_in_transaction_session_timeout = 500"
                  : "SET GLOBAL idle_transaction_timeout = 1");
    project_write(project,
                  "  far: {odbc: '%s'}\njobs: {j: {connection: dw, target: dim, key: id, source: "
                  "{connection: far, table: stg, where: \"%s\"}}}",
                  database->odbc, postgres ? "pg_sleep(id) IS NOT NULL" : "SLEEP(id + 1) = 0");
    expect_count("run j", "new", 1);
    if (!postgres)
        EXEC("SET GLOBAL idle_transaction_timeout = 0");
}

/* PostgreSQL */

static void text_survives_latin1_without_a_locale(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'");
    g_autofree char *odbc = rig_replace(database->own_odbc, "DATABASE=dw", "DATABASE=latin");
    g_autoptr(Link) link = link_connect(database->flavour, odbc, NULL);
    link_exec(link, "CREATE TABLE stg AS SELECT 1 AS id, 'caf' || chr(233) AS name");
    replace_in_odbc("DATABASE=dw", "DATABASE=latin");
    const char *const variables[] = {"LANG", "LC_ALL", "LC_CTYPE"}, *const drivers[] = {"Unicode", "ANSI"};
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        project_setenv(project, variables[i], NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(drivers); i++) {
        replace_in_odbc("Unicode", drivers[i]);
        project_write(
            project,
            "jobs: {j: {source: {table: stg, compute: {said: \"'café'\"}}, target: dim%zu, key: id}}", i);
        project_expect(project, 0, "run j");
        assert_int_equal(
            link_number(link, "SELECT COUNT(*) FROM dim%zu WHERE said = name AND length(said) = 4", i), 1);
        g_autoptr(Outcome) shown = project_run(project, "show j --json");
        assert_string_equal(outcome_text(shown, 0, "name"), "café");
    }
}

static gboolean can_connect(const char *odbc)
{
    g_autofree char *problem = NULL;
    g_autoptr(Link) link = link_connect(database->flavour, odbc, &problem);
    return link != NULL;
}

/* With one session on the server, which every client gets in turn. */
static Process *start_pgbouncer(const char *mode)
{
    int port;
    close(listen_silently(&port));
    g_autofree char *path = g_build_filename(database->folder, "pgbouncer.ini", NULL);
    g_autofree char *settings =
        g_strdup_printf("[databases]\ndw = host=127.0.0.1 port=%d user=postgres\n[pgbouncer]\nlisten_addr = "
                        "127.0.0.1\nlisten_port = %d\nunix_socket_dir =\nauth_type = any\npool_mode = "
                        "%s\ndefault_pool_size = 1\n",
                        database->port, port, mode);
    rig_write_file(path, settings);
    Process *pooler = process_start((const char *[]){"/usr/sbin/pgbouncer", path, NULL},
                                    &(ProcessOptions){.folder = database->folder, .user = "nobody"});
    use_port(port);
    rig_wait_until(can_connect(project->odbc));
    return pooler;
}

static void stop(Process *process)
{
    kill(process->pid, SIGKILL);
    outcome_free(process_finish(process));
}

static void pgbouncer_works_in_session_mode(G_GNUC_UNUSED void **state)
{
    Process *pooler = start_pgbouncer("session");
    Link *other = link_connect(database->flavour, project->odbc, NULL);
    link_exec(other, "CREATE TEMPORARY TABLE used AS SELECT 1 AS n");
    link_close(other);
    stage_and_write_job("");
    expect_count("run j", "new", 1);
    expect_count("run j", "unchanged", 1);
    stop(pooler);
}

static void pgbouncer_is_refused_in_transaction_mode(G_GNUC_UNUSED void **state)
{
    Process *pooler = start_pgbouncer("transaction");
    stage_and_write_job("");
    expect_failure("run j", 2, "transaction mode");
    assert_false(link_has_table(database->link, "scdd_runs"));
    stop(pooler);
}

static void a_query_is_read_from_a_standby(G_GNUC_UNUSED void **state)
{
    g_autoptr(Database) standby = database_start("postgres");
    link_exec(standby->link,
              "CREATE TABLE stg AS SELECT 1 AS id, CAST(repeat('x', 300) AS varchar) AS name, 0.123456789 AS "
              "share, TRUE AS yes");
    g_autofree char *signal_file = g_build_filename(standby->folder, "data", "standby.signal", NULL);
    database_stop(standby);
    rig_write_file(signal_file, "");
    database_restart(standby);
    link_expect(standby->link, "SELECT pg_is_in_recovery()", "1");
    g_autoptr(Database) home =
        load_from_afar(standby->odbc, "query: SELECT * FROM stg, compute: {twice: id * 2}");
    link_expect(home->link, "SELECT length(name), share, yes, twice FROM dim", "300|0.123456789|1|2");
}

/* MariaDB and MySQL */

static void a_source_account_needs_only_select(G_GNUC_UNUSED void **state)
{
    stage_and_write_job("");
    EXEC("CREATE USER reader@'%%'");
    EXEC("GRANT SELECT ON dw.stg TO reader@'%%'");
    g_autofree char *odbc = database_odbc_as(database, "reader");
    g_autoptr(Database) home = load_from_afar(odbc, "query: SELECT * FROM stg, compute: {share: id / 8}");
    link_expect(home->link, "SELECT id, name, share FROM dim", "1|oak|0.125");
}

static void records_are_committed_whatever_the_servers_defaults(G_GNUC_UNUSED void **state)
{
    stage_and_write_job("");
    EXEC("INSERT INTO stg VALUES (NULL, 'elm')");
    EXEC("SET GLOBAL completion_type = 'CHAIN', GLOBAL autocommit = 0");
    project_expect(project, 3, "run j");
    project_expect(project, 0, "pause j");
    EXEC("SET GLOBAL completion_type = 'NO_CHAIN', GLOBAL autocommit = 1");
    link_expect(database->link, "SELECT status FROM scdd_runs UNION ALL SELECT job FROM scdd_pauses",
                "refused\nj");
}

static void a_server_may_allow_only_innodb_with_primary_keys(G_GNUC_UNUSED void **state)
{
    stage_and_write_job("mode: snapshot");
    EXEC("SET GLOBAL enforce_storage_engine = InnoDB, GLOBAL innodb_force_primary_key = ON");
    expect_count("run j", "new", 1);
    EXEC("SET GLOBAL enforce_storage_engine = NULL, GLOBAL innodb_force_primary_key = OFF");
    link_expect(database->link, "SELECT id, name FROM dim", "1|oak");
}

static void emptying_staging_does_not_wait_for_a_writer(G_GNUC_UNUSED void **state)
{
    stage_and_write_job("after_load: delete");
    for (int keyed = 0; keyed < 2; keyed++) {
        g_autoptr(Link) writer = database_connect(database);
        link_begin(writer);
        /* Only a key gets past a row that stands before those read. */
        link_exec(writer, "INSERT INTO stg VALUES (%d, 'elm')", keyed ? 0 : 2);
        expect_count("run j", "new", 1);
        link_commit(writer);
        link_expect(database->link, "SELECT id FROM stg", keyed ? "0" : "2");
        if (!keyed)
            EXEC("ALTER TABLE stg ADD PRIMARY KEY (id)");
    }
}

static void after_load_spares_a_partition_that_is_attached_during_the_run(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int, name varchar(20)) PARTITION BY LIST (id)");
    EXEC("CREATE TABLE early PARTITION OF stg FOR VALUES IN (1)");
    EXEC("CREATE TABLE late AS SELECT 2 AS id, CAST('elm' AS varchar(20)) AS name");
    project_write(project, "jobs: {j: {source: {table: stg, after_load: delete}, target: dim, key: id}}");
    expect_count("run j", "read", 0);
    EXEC("INSERT INTO stg VALUES (1, 'oak')");
    Link *gate = gate_close_on_insert(database, "dim");
    Process *run = project_start(project, "run j");
    gate_await(database, run);
    EXEC("ALTER TABLE stg ATTACH PARTITION late FOR VALUES IN (2)");
    gate_open(gate);

    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, 0);
    link_expect(database->link, "SELECT id, name FROM dim", "1|oak");
    link_expect(database->link, "SELECT id, name FROM stg", "2|elm");
}

static void a_password_with_spaces_works_or_is_named(G_GNUC_UNUSED void **state)
{
    stage_and_write_job("");
    EXEC("CREATE USER spacious@'%%' IDENTIFIED BY ' secret '");
    EXEC("GRANT ALL ON dw.* TO spacious@'%%'");
    g_autofree char *odbc = database_odbc_as(database, "spacious"), *path = project_path(project, "password");
    rig_write_file(path, " secret \n");
    project_write(project,
                  "  own: {odbc: '%s', password_file: password}\njobs: {j: {connection: own, source: stg, "
                  "target: dim, key: id}}",
                  odbc);
    if (database_is(database, "mariadb"))
        expect_failure("run j", 1, "starts or ends with a space");
    else
        expect_count("run j", "new", 1);
}

static void an_invisible_primary_key_is_not_tracked(G_GNUC_UNUSED void **state)
{
    EXEC("SET sql_generate_invisible_primary_key = ON");
    stage_and_write_job("");
    expect_count("run j", "new", 1);
    EXEC("DELETE FROM stg");
    EXEC("INSERT INTO stg VALUES (1, 'oak')");
    expect_count("run j", "unchanged", 1);
}

static void gtids_and_a_log_of_statements_allow_a_run(G_GNUC_UNUSED void **state)
{
    const char *const settings[] = {"--log-bin=binlog", "--binlog-format=STATEMENT", "--gtid-mode=ON",
                                    "--enforce-gtid-consistency=ON", NULL};
    g_autoptr(Database) logging = database_start_with("mysql", &(DatabaseOptions){.settings = settings});
    link_expect(logging->link, "SELECT @@log_bin, @@binlog_format", "1|STATEMENT");
    link_exec(logging->link, "CREATE TABLE stg (id int, name varchar(20), seq int)");
    link_exec(logging->link, "INSERT INTO stg VALUES (1, 'oak', 1), (1, 'elm', 2)");
    project_write(project,
                  "  logging: {odbc: '%s'}\njobs: {j: {connection: logging, source: {query: SELECT * FROM "
                  "stg, order_by: seq}, target: dim, key: id}}",
                  logging->odbc);
    expect_count("run j", "new", 1);
    project_expect(project, 0, "verify j");
    project_expect(project, 0, "undo j");
}

static void a_log_of_statements_allows_a_source_in_another_database(G_GNUC_UNUSED void **state)
{
    const char *const settings[] = {"--log-bin=binlog", "--binlog-format=STATEMENT", NULL};
    g_autoptr(Database) logging = database_start_with("mariadb", &(DatabaseOptions){.settings = settings});
    link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20))");
    link_exec(database->link, "INSERT INTO stg VALUES (1, 'oak'), (2, 'elm')");
    project_write(project,
                  "  logging: {odbc: '%s'}\njobs: {j: {connection: logging, source: {connection: dw, table: "
                  "stg}, target: dim, key: id}}",
                  logging->odbc);
    expect_count("run j", "new", 2);
    link_expect(logging->link, "SELECT id, name FROM dim ORDER BY id", "1|oak\n2|elm");
}

/* Loads a snapshot of 5,000 rows twice. The second run must send one of two statements, and not the other. */
static void reload_snapshot(const Database *server, const char *columns, const char *sent, const char *unsent)
{
    Link *link = server->link;
    link_exec(link, "DROP TABLE IF EXISTS stg, dim");
    link_exec(link, "CREATE TABLE stg (%s) CHARACTER SET utf8mb4", columns);
    link_exec(link, "INSERT INTO stg SELECT seq, 'oak' FROM seq_1_to_5000");
    project_write(
        project,
        "  small: {odbc: '%s'}\n"
        "jobs: {j: {connection: small, source: {table: stg, mode: snapshot}, target: dim, key: id}}",
        server->odbc);
    expect_count("run j --as-of 2024-01-01", "new", 5000);
    link_exec(link, "ANALYZE TABLE dim");
    link_exec(link, "UPDATE stg SET name = 'elm' WHERE id = '7'");
    link_exec(link, "DELETE FROM stg WHERE id = '8'");
    g_autoptr(Outcome) outcome = project_run(project, "run j --verbose --as-of 2024-01-02");
    outcome_expect(outcome, 0);
    if (!strstr(outcome->err, sent) || strstr(outcome->err, unsent))
        rig_fail("with %s, the run should send %s and not %s:\n%s", columns, sent, unsent, outcome->err);
    link_expect(link,
                "SELECT id, name, valid_to IS NULL FROM dim WHERE id IN ('7', '8') ORDER BY id, valid_from",
                "7|oak|0\n7|elm|1\n8|oak|0");
}

/* The maximum is a setting that scdd must respect, and also lets few rows overfill the buffer. */
static void declared_widths_decide_how_a_snapshot_is_joined(G_GNUC_UNUSED void **state)
{
    const char *const settings[] = {"--maximum-join-buffer-size=1M", NULL};
    g_autoptr(Database) small = database_start_with("mariadb", &(DatabaseOptions){.settings = settings});
    reload_snapshot(small, "id int, name varchar(255)", "widen_join_buffer", "list_present_keys");
    reload_snapshot(small, "id int, name text", "widen_join_buffer", "list_present_keys");
    reload_snapshot(small, "id int, name varchar(16000)", "most_rows_to_hash", "widen_join_buffer");
    reload_snapshot(small, "id varchar(255), name varchar(20)", "list_present_keys", "widen_join_buffer");
}

static void a_wider_join_buffer_keeps_within_a_sessions_limit(G_GNUC_UNUSED void **state)
{
    const char *const settings[] = {"--max-session-mem-used=400M", NULL};
    g_autoptr(Database) limited = database_start_with("mariadb", &(DatabaseOptions){.settings = settings});
    project_setenv(project, "SCDD_STRATEGY", "scan widen");
    link_exec(limited->link, "CREATE TABLE stg (id int, name varchar(16000)) CHARACTER SET utf8mb4");
    link_exec(limited->link, "INSERT INTO stg SELECT seq, 'oak' FROM seq_1_to_10000");
    project_write(
        project,
        "  limited: {odbc: '%s'}\njobs: {j: {connection: limited, source: stg, target: dim, key: id}}",
        limited->odbc);
    expect_count("run j", "new", 10000);
    expect_count("run j", "unchanged", 10000);
}

/* Such an index must be read whole to find one key. */
static void an_index_led_by_the_flag_is_not_read_for_each_overwritten_key(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg AS SELECT id, 'oak' AS name, 'red' AS colour FROM generate_series(1, 30000) id");
    EXEC("CREATE TABLE dim AS SELECT id AS scd_id, stg.*, TIMESTAMP '2024-01-01' AS valid_from, "
         "CAST(NULL AS timestamp) AS valid_to, 1 AS is_current FROM stg");
    EXEC("CREATE INDEX by_flag ON dim (is_current, id)");
    EXEC("ALTER TABLE dim ADD PRIMARY KEY (scd_id)");
    EXEC("UPDATE stg SET colour = 'green' WHERE id <= 1000");
    EXEC("UPDATE stg SET name = 'elm' WHERE id > 27000");
    EXEC("VACUUM ANALYZE");
    project_write(project, "jobs: {j: {source: stg, target: dim, key: id, overwrite: colour}}");
    expect_count("run j", "overwritten", 1000);
    /* A session reports its counts as it ends. */
    rig_wait_until(
        link_number(database->link, "SELECT n_tup_upd FROM pg_stat_user_tables WHERE relname = 'dim'")
        == 4000);
    assert_in_range(link_number(database->link,
                                "SELECT idx_scan FROM pg_stat_user_indexes WHERE indexrelname = 'by_flag'"),
                    0, 10);
}

int main(int argc, char **argv)
{
    /* The slow ones wait for half a minute each. */
    static const struct {
        const char *engines;
        gboolean slow;
        struct CMUnitTest test;
    } all[] = {
        {"postgres mariadb mysql", TRUE, fixture_test(a_server_that_never_answers_is_given_up)},
        {"postgres mariadb mysql", TRUE, fixture_test(a_connection_that_dies_without_a_word_ends_the_run)},
        {"postgres mariadb", TRUE, fixture_test(a_slow_statement_is_left_alone)},
        {"postgres mariadb", FALSE, fixture_test(the_target_waits_for_a_slow_source)},
        {"mariadb", FALSE, fixture_test(a_log_of_statements_allows_a_source_in_another_database)},
        {"mariadb", FALSE, fixture_test(declared_widths_decide_how_a_snapshot_is_joined)},
        {"mariadb", FALSE, fixture_test(a_wider_join_buffer_keeps_within_a_sessions_limit)},
        {"postgres", FALSE, fixture_test(an_index_led_by_the_flag_is_not_read_for_each_overwritten_key)},
        {"postgres", FALSE, fixture_test(after_load_spares_a_partition_that_is_attached_during_the_run)},
        {"postgres", FALSE, fixture_test(text_survives_latin1_without_a_locale)},
        {"postgres", FALSE, fixture_test(pgbouncer_works_in_session_mode)},
        {"postgres", FALSE, fixture_test(pgbouncer_is_refused_in_transaction_mode)},
        {"postgres", FALSE, fixture_test(a_query_is_read_from_a_standby)},
        {"mariadb mysql", FALSE, fixture_test(a_source_account_needs_only_select)},
        {"mariadb mysql", FALSE, fixture_test(records_are_committed_whatever_the_servers_defaults)},
        {"mariadb mysql", FALSE, fixture_test(emptying_staging_does_not_wait_for_a_writer)},
        {"mariadb mysql", FALSE, fixture_test(a_password_with_spaces_works_or_is_named)},
        {"mariadb", FALSE, fixture_test(a_server_may_allow_only_innodb_with_primary_keys)},
        {"mysql", FALSE, fixture_test(an_invisible_primary_key_is_not_tracked)},
        {"mysql", FALSE, fixture_test(gtids_and_a_log_of_statements_allow_a_run)},
    };
    struct CMUnitTest tests[G_N_ELEMENTS(all)];
    size_t count = 0;
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(all); i++)
        if (strstr(all[i].engines, argv[1]) && (!all[i].slow || rig_tests_all()))
            tests[count++] = all[i].test;
    if (!count)
        rig_quit("name postgres, mariadb or mysql");
    return fixture_main(argc, argv, tests, count);
}
