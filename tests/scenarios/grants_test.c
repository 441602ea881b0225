/* What `scdd sql --setup` prints for an administrator is enough, and no more than that. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)

static const char job[] =
    "jobs: {j: {source: {table: stg, changed_at: ts, watermark: seq}, key: id, on_bad_row: reject,\n"
    "           target: {table: dim, new_columns: add}, facts: [{table: sale, surrogate_key: sk, key: id, "
    "at: sold}]}}";

/* Runs the command's statements as the administrator, and returns the GRANTs among them. */
static GStrv administer(const char *options)
{
    g_autoptr(Outcome) outcome = project_run(project, "sql j --json --setup %s", options);
    outcome_expect(outcome, 0);
    g_autoptr(GStrvBuilder) grants = g_strv_builder_new();
    for (size_t i = 0; i < json_array_size(outcome->lines); i++) {
        const char *sql = outcome_text(outcome, i, "sql");
        EXEC("%s", sql);
        if (g_str_has_prefix(sql, "GRANT "))
            g_strv_builder_add(grants, sql);
    }
    return g_strv_builder_end(grants);
}

static void make_tables(void)
{
    EXEC("CREATE TABLE stg (id int, name varchar(5), ts $time, seq int)");
    EXEC("CREATE TABLE sale (id int, sold $time, sk bigint)");
    EXEC("INSERT INTO stg VALUES (1, 'oak', '2024-03-01', 1), (1, 'oak', '2024-03-21', 2), (2, 'box', NULL, "
         "3)");
    EXEC("INSERT INTO sale VALUES (1, '2024-03-15', NULL)");
    project_write(project, job);
}

static GStrv become_granted_account(const char *name)
{
    make_tables();
    gboolean is_postgres = database_is(database, "postgres");
    if (is_postgres) {
        EXEC("CREATE ROLE %s LOGIN", name);
        EXEC("REVOKE TEMPORARY ON DATABASE dw FROM PUBLIC");
        EXEC("REVOKE USAGE ON SCHEMA public FROM PUBLIC");
    } else {
        EXEC("CREATE USER %s@'127.0.0.1'", name);
    }
    g_autofree char *options = g_strdup_printf("--grant %s%s", name, is_postgres ? "" : "@127.0.0.1");
    GStrv grants = administer(options);
    g_free(project->odbc);
    project->odbc = database_odbc_as(database, name);
    project_write(project, job);
    return grants;
}

static void the_printed_grants_are_enough(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) grants = become_granted_account("loader");
    g_autoptr(Outcome) check = project_run(project, "check");
    outcome_expect(check, 0);
    assert_null(strstr(check->err, "lacks the"));
    expect_count("run j", "facts", 1);
    EXEC("INSERT INTO stg VALUES (1, 'elm', '2024-03-11', 4)");
    expect_count("plan j", "late", 1);
    expect_count("run j", "facts", 1);
    static const char *const commands[] = {"verify j",  "log j",  "changes j",
                                           "rejects j", "undo j", "resume j"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        project_expect(project, 0, "%s", commands[i]);
    link_expect(database->link, "SELECT name FROM dim JOIN sale ON sk = scd_id", "oak");
}

static void expect_named_when_revoked(const char *privilege, const char *object, const char *account)
{
    rig_set_place("without %s on %s", privilege, object);
    EXEC("REVOKE %s ON %s FROM %s", privilege, object, account);
    g_autoptr(Outcome) check = project_run(project, "check");
    EXEC("GRANT %s ON %s TO %s", privilege, object, account);
    g_autofree char *verb = g_strndup(privilege, strcspn(privilege, " ")),
                    *said = g_strconcat(check->out, check->err, NULL);
    g_auto(GStrv) names = g_regex_split_simple("([a-z_]+)[\"`.*]*$", object, 0, 0);
    if (!strstr(said, verb) || !strstr(said, names[1]))
        rig_fail("check says: %s", said);
}

static void check_names_each_grant_that_is_taken_away(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) grants = become_granted_account("checker");
    assert_true(g_strv_length(grants) > 10);
    for (GStrv grant = grants; *grant; grant++) {
        g_auto(GStrv) parts = g_regex_split_simple("^GRANT | ON | TO ", *grant, 0, 0);
        g_auto(GStrv) privileges = g_strsplit(parts[1], ", ", 0);
        for (GStrv privilege = privileges; *privilege; privilege++)
            expect_named_when_revoked(*privilege, parts[2], parts[3]);
    }
}

static void an_account_stays_text(G_GNUC_UNUSED void **state)
{
    make_tables();
    gboolean is_postgres = database_is(database, "postgres");
    EXEC(is_postgres ? "CREATE ROLE \"a`; b'\"" : "CREATE USER 'a`; b'''");
    g_auto(GStrv) grants = administer("--grant \"a\\`; b'\"");
    assert_true(g_strv_length(grants) > 10);
}

static void setup_adds_and_widens_columns(G_GNUC_UNUSED void **state)
{
    make_tables();
    project_expect(project, 0, "run j");
    EXEC("DROP TABLE stg");
    EXEC("CREATE TABLE stg (id int, name varchar(30), ts $time, seq int, height int)");
    EXEC("INSERT INTO stg VALUES (1, 'pedunculate oak', '2024-04-01', 9, 40)");
    g_auto(GStrv) grants = administer("");
    link_expect(database->link, "SELECT COUNT(height) FROM dim", "0");
    expect_count("run j", "changed", 1);
    link_expect(database->link, "SELECT name, height FROM dim WHERE valid_to IS NULL", "pedunculate oak|40");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        fixture_test(setup_adds_and_widens_columns), fixture_test(an_account_stays_text),
        fixture_test(the_printed_grants_are_enough), fixture_test(check_names_each_grant_that_is_taken_away)};
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
