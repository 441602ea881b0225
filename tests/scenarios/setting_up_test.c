/* What a user does with scdd's output: DDL for an administrator, a join for a fact load, a first job file. */
#include "scenarios/fixture.h"

#define FEED_TABLE "CREATE TABLE stg (id int, name varchar(20), ts $time)"

/* A session with the server's own settings, as in the engine's console. */
static Link *connect_as_a_user_would(void)
{
    Link *link = database_connect(database);
    if (database_is_mysql_family(database))
        link_exec(link, "SET sql_mode = DEFAULT");
    return link;
}

static GStrv printed_statements(const char *command)
{
    g_autoptr(Outcome) outcome = project_run(project, "%s", command);
    outcome_expect(outcome, 0);
    g_autoptr(GRegex) comment = g_regex_new("^\\s*--.*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *script = g_regex_replace_literal(comment, outcome->out, -1, 0, "", 0, NULL);
    return g_strsplit(script, ";\n", 0);
}

/* It may read and write rows and make temporary tables. SQLite has no accounts. */
static void become_a_limited_account(void)
{
    Link *link = database->link;
    if (!database->server)
        return;
    if (database_is(database, "postgres")) {
        link_exec(link, "CREATE ROLE loader LOGIN");
        link_exec(link, "GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA public TO loader");
    } else {
        link_exec(link, "CREATE USER loader@'127.0.0.1'");
        link_exec(
            link,
            "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE TEMPORARY TABLES ON dw.* TO loader@'127.0.0.1'");
    }
    g_free(project->odbc);
    project->odbc = database_odbc_as(database, "loader");
}

static void after_setup_an_account_that_cannot_create_tables_runs_the_job(G_GNUC_UNUSED void **state)
{
    static const char job[] =
        "jobs: {j: {source: {table: stg, changed_at: ts, watermark: {column: ts, overlap: 90d}},\n"
        "           target: dim, key: id, on_bad_row: reject}}";
    link_exec(database->link, FEED_TABLE);
    project_write(project, job);
    g_auto(GStrv) statements = printed_statements("sql j --setup");
    g_autoptr(Link) administrator = connect_as_a_user_would();
    for (GStrv statement = statements; *statement; statement++)
        if (*g_strstrip(*statement))
            link_exec(administrator, "%s", *statement);
    become_a_limited_account();
    project_write(project, job);

    project_expect(project, 0, "check j");
    link_exec(database->link,
              "INSERT INTO stg VALUES (1, 'oak', '2024-03-01'), (1, 'oak', '2024-03-21'), (NULL, 'x', "
              "'2024-03-01')");
    expect_count("run j", "rejected", 1);
    link_exec(database->link, "INSERT INTO stg VALUES (1, 'elm', '2024-03-11')");
    expect_count("plan j", "late", 1);
    expect_count("run j", "late", 1);
    link_expect(database->link, "SELECT name FROM dim ORDER BY valid_from", "oak\nelm\noak");
    static const char *const commands[] = {"verify j", "log j",  "rejects j",
                                           "show j 1", "undo j", "resume j"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        project_expect(project, 0, "%s", commands[i]);
    link_expect(database->link, "SELECT name FROM dim", "oak");
}

static void lookup_gives_each_fact_the_version_of_its_time(G_GNUC_UNUSED void **state)
{
    static const char *const targets[] = {
        "precision: second",
        "precision: day, valid_to: {inclusive: true, open: 2099-12-31}",
        "precision: second, valid_to: {inclusive: true}, valid_from: {first: 2024-03-01}",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(targets); i++) {
        database_reset(database);
        rig_set_place("%s", targets[i]);
        link_exec(database->link, FEED_TABLE);
        link_exec(database->link,
                  "INSERT INTO stg VALUES (1, 'oak', '2024-03-01'), (1, 'elm', '2024-03-11'), "
                  "(1, 'D', '2024-03-21'), (1, 'ash', '2024-03-25')");
        project_write(project,
                      "jobs: {j: {source: {table: stg, changed_at: ts, compute: {op: name}, deleted_when: "
                      "{column: op, in: D}},\n"
                      "           target: {table: dim, %s}, key: id}}",
                      targets[i]);
        project_expect(project, 0, "run j");
        link_exec(database->link, "CREATE TABLE facts (n int, id int, event_time $time)");
        link_exec(database->link,
                  "INSERT INTO facts VALUES (1, 1, '2024-02-29 23:59:59'), (2, 1, '2024-03-01'), "
                  "(3, 1, '2024-03-10 23:59:59.5'), (4, 1, '2024-03-11'), (5, 1, '2024-03-21'), "
                  "(6, 1, '2030-01-01'), (7, 2, '2024-03-11')");
        g_auto(GStrv) statements = printed_statements("sql j --lookup");
        g_autofree char *query = g_strdup_printf(
            "SELECT n, name FROM (%s) keyed LEFT JOIN dim ON dim.scd_id = keyed.scd_id ORDER BY n",
            statements[0]);
        g_autoptr(Link) loader = connect_as_a_user_would();
        link_expect(loader, query, "1|oak\n2|oak\n3|oak\n4|elm\n5|elm\n6|ash\n7|~");
    }
}

typedef struct {
    const char *columns; /* of the dimension, after id and name */
    const char *old_row; /* their values for a version from 2024-01-01 until 2024-02-01 */
    const char *open_row;
    const char *query;
    const char *wanted; /* after a change on 2024-03-01 */
} Convention;

static const Convention conventions[] = {
    {"effective_start_date date, effective_end_date date, is_current_row char(1)",
     "'2024-01-01', '2024-02-01', 'F'", "'2024-02-01', '2050-12-31', 'T'",
     "SELECT effective_end_date, is_current_row FROM dim ORDER BY effective_start_date",
     "2024-02-01|F\n2024-03-01|F\n2050-12-31|T"},
    {"eff_from_dt date, eff_to_dt date, current_flag varchar(1)", "'2024-01-01', '2024-01-31', 'N'",
     "'2024-02-01', '9999-12-31', 'Y'", "SELECT eff_to_dt, current_flag FROM dim ORDER BY eff_from_dt",
     "2024-01-31|N\n2024-02-29|N\n9999-12-31|Y"},
    {"dbt_scd_id varchar(40), dbt_valid_from $time, dbt_valid_to $time", "'a1', '2024-01-01', '2024-02-01'",
     "'b2', '2024-02-01', NULL",
     "SELECT dbt_valid_to FROM dim WHERE dbt_scd_id IS NOT NULL ORDER BY dbt_valid_from",
     "2024-02-01\n2024-03-01\n~"},
    {"version int, date_from $second, date_to $second", "1, '2024-01-01', '2024-02-01'",
     "2, '2024-02-01', '2199-12-31 23:59:59'", "SELECT version, date_to FROM dim ORDER BY date_from",
     "1|2024-02-01\n2|2024-03-01\n3|2199-12-31 23:59:59"},
};

static void init_and_run(const char *options)
{
    g_autoptr(Outcome) outcome =
        project_run(project, "init --odbc '%s' --source stg %s", database->odbc, options);
    outcome_expect(outcome, 0);
    rig_write_file(project->file, outcome->out);
    rig_set_place("with the file from init:\n%s", outcome->out);
    project_expect(project, 0, "run --as-of 2024-03-01");
}

static void init_reads_the_conventions_of_an_existing_dimension(G_GNUC_UNUSED void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(conventions); i++) {
        const Convention *convention = &conventions[i];
        database_reset(database);
        link_exec(database->link, "CREATE TABLE stg (id int, name varchar(20))");
        link_exec(database->link, "INSERT INTO stg VALUES (1, 'ash')");
        link_exec(database->link, "CREATE TABLE dim (id int, name varchar(20), %s)", convention->columns);
        link_exec(database->link, "INSERT INTO dim VALUES (1, 'oak', %s), (1, 'elm', %s)",
                  convention->old_row, convention->open_row);
        init_and_run("--target dim --key id");
        link_expect(database->link, convention->query, convention->wanted);
    }
}

static void init_takes_the_primary_key_and_quotes_odd_names(G_GNUC_UNUSED void **state)
{
    link_exec(database->link,
              "CREATE TABLE stg (\"no: #1\" int, \"null\" int, name varchar(20), PRIMARY KEY (\"no: #1\", "
              "\"null\"))");
    link_exec(database->link, "INSERT INTO stg VALUES (1, 1, 'oak'), (1, 2, 'elm')");
    init_and_run("--target dim");
    link_expect(database->link, "SELECT name, is_current FROM dim ORDER BY \"null\"", "oak|1\nelm|1");
}

static void a_database_that_cannot_be_reached_fails_without_showing_the_password(G_GNUC_UNUSED void **state)
{
    g_autofree char *elsewhere = rig_replace(database->odbc, database->server ? "=dw" : "dw.db",
                                             database->server ? "=absent" : "absent.db");
    g_free(project->odbc);
    project->odbc = g_strconcat(elsewhere, ";PWD=open-sesame", NULL);
    project_write(project, "jobs: {j: {source: stg, target: dim, key: id}}");
    g_autoptr(Outcome) outcome = project_run(project, "run j --json --verbose");
    outcome_expect(outcome, 1);
    assert_string_equal(outcome_text(outcome, 0, "status"), "failed");
    assert_null(strstr(outcome->out, "sesame"));
    assert_null(strstr(outcome->err, "sesame"));
    project_expect(project, 0, "check --offline");
}

static void an_offline_check_needs_no_variable_of_a_connection(G_GNUC_UNUSED void **state)
{
    rig_write_file(project->file,
                   "connections: {dw: {odbc: 'DSN=${NOT_SET_ANYWHERE}'}}\njobs: {j: {source: stg, target: "
                   "dim, key: id}}");
    project_expect(project, 0, "check --offline");
    g_autoptr(Outcome) outcome = project_run(project, "check");
    outcome_expect(outcome, 2);
    assert_non_null(strstr(outcome->err, "NOT_SET_ANYWHERE"));
}

/* The drivers that users reach this engine with, besides the rig's own choice. */
static GStrv other_drivers(void)
{
    g_autoptr(GStrvBuilder) strings = g_strv_builder_new();
    g_autofree char *narrow = database_is(database, "mysql")
        ? rig_replace(database->odbc, "w.so}", "a.so}")
        : rig_replace(database->odbc, "PostgreSQL Unicode", "PostgreSQL ANSI");
    g_strv_builder_add(strings, narrow);
    if (database_is(database, "mysql"))
        g_strv_builder_add(strings, database->own_odbc);
    return g_strv_builder_end(strings);
}

static void text_is_intact_through_each_driver(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) strings = other_drivers();
    for (GStrv odbc = strings; *odbc; odbc++) {
        database_reset(database);
        link_exec(database->link, "CREATE TABLE stg (id int, \"größe\" varchar(20))");
        link_exec(database->link, "INSERT INTO stg VALUES (1, '東 😀'), (2, '😁')");
        g_autoptr(Project) other = project_new(*odbc);
        project_write(other,
                      "jobs: {j: {source: {table: stg, compute: {mark: \"'é😀'\"}}, target: dim, key: id, "
                      "track: größe}}");
        project_expect(other, 0, "run j");
        link_expect(database->link, "SELECT \"größe\", mark FROM dim WHERE id = 1", "東 😀|é😀");
        g_autoptr(Outcome) shown = project_run(other, "show j 1");
        assert_non_null(strstr(shown->out, "東 😀"));
    }
}

static Outcome *play_as_a_guest(void)
{
    const char *argv[] = {PLAYER,
                          "--engine",
                          database->flavour->name,
                          "--only",
                          "the_shortest_job",
                          "--odbc",
                          database->own_odbc,
                          NULL};
    return process_finish(project_spawn(project, argv));
}

static void scenarios_in_a_users_database_drop_only_their_own_tables(G_GNUC_UNUSED void **state)
{
    link_exec(database->link, "CREATE TABLE precious (n int)");
    link_exec(database->link, "CREATE TABLE dim (n int)");
    g_autoptr(Outcome) refused = play_as_a_guest();
    outcome_expect(refused, 2);
    link_exec(database->link, "DROP TABLE dim");
    g_autoptr(Outcome) played = play_as_a_guest();
    outcome_expect(played, 0);
    assert_true(link_has_table(database->link, "precious"));
    assert_false(link_has_table(database->link, "dim"));
    g_autoptr(Outcome) again = play_as_a_guest();
    outcome_expect(again, 0);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        fixture_test(after_setup_an_account_that_cannot_create_tables_runs_the_job),
        fixture_test(lookup_gives_each_fact_the_version_of_its_time),
        fixture_test(init_reads_the_conventions_of_an_existing_dimension),
        fixture_test(init_takes_the_primary_key_and_quotes_odd_names),
        fixture_test(a_database_that_cannot_be_reached_fails_without_showing_the_password),
        fixture_test(an_offline_check_needs_no_variable_of_a_connection),
        fixture_test(text_is_intact_through_each_driver),
        fixture_test(scenarios_in_a_users_database_drop_only_their_own_tables),
    };
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
