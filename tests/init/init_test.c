/* `scdd init` on tables as other tools leave them. Each printed file is checked, and most are run. */
#include "scenarios/fixture.h"

#include <string.h>

#define EXEC(...) link_exec(database->link, __VA_ARGS__)
#define STAGING "CREATE TABLE stg (id int, name varchar(20))"

static char *file; /* what init printed last */

static void expect_in_file(const char *part)
{
    if (!strstr(file, part))
        rig_fail("expected \"%s\"", part);
}

/* Saves the printed file, and fails unless these are the settings that it leaves open. */
static void init(const char *options, const char *open_settings)
{
    g_autoptr(Outcome) outcome = project_run(project, "init --json --odbc '%s' %s", project->odbc, options);
    outcome_expect(outcome, 0);
    g_free(file);
    file = g_strdup(outcome_text(outcome, 0, "file"));
    rig_write_file(project->file, file);
    rig_set_place("with the file from init:\n%s", file);
    g_autoptr(GString) open = g_string_new(NULL);
    json_t *questions = json_object_get(json_array_get(outcome->lines, 0), "open");
    for (size_t i = 0; i < json_array_size(questions); i++) {
        const char *setting = json_string_value(json_object_get(json_array_get(questions, i), "setting"));
        if (!g_str_equal(setting, "source.mode"))
            g_string_append_printf(open, "%s%s", open->len ? " " : "", setting);
    }
    if (!g_str_equal(open->str, open_settings))
        rig_fail("open are \"%s\", not \"%s\"", open->str, open_settings);
    expect_in_file("      mode: changes\n");
}

static void run_and_expect(const char *query, const char *wanted)
{
    project_expect(project, 0, "check");
    project_expect(project, 0, "run --as-of '2024-03-01 08:00:00'");
    link_expect(database->link, query, wanted);
}

static void a_dbt_snapshot_is_carried_on(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int PRIMARY KEY, name varchar(20), updated_at $time)");
    EXEC("CREATE TABLE snap (id int, name varchar(20), updated_at $time, dbt_scd_id varchar(32), "
         "dbt_updated_at $time, "
         "dbt_valid_from $time, dbt_valid_to $time, dbt_is_deleted varchar(5))");
    EXEC("INSERT INTO snap VALUES (1, 'oak', '2024-01-01 09:00:00', 'a', '2024-01-01 09:00:00', '2024-01-01 "
         "09:00:00', "
         "'2024-02-01 09:00:00', 'False'), (1, 'elm', '2024-02-01 09:00:00', 'b', '2024-02-01 09:00:00', "
         "'2024-02-01 09:00:00', NULL, 'False')");
    EXEC("INSERT INTO stg VALUES (1, 'ash', '2024-02-20 10:00:00')");
    init("--source stg --target snap", "");
    expect_in_file("deleted: \"True\", live: \"False\"");
    run_and_expect("SELECT dbt_valid_from, dbt_updated_at, updated_at, dbt_is_deleted FROM snap "
                   "WHERE dbt_valid_to IS NULL AND dbt_scd_id IS NOT NULL",
                   "2024-02-20 10:00:00|2024-02-20 10:00:00|2024-02-20 10:00:00|False");
}

static void a_hop_dimension_keeps_its_unknown_member(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (tree_tk bigint NOT NULL PRIMARY KEY, version int, date_from $time, date_to "
         "$time, id int, "
         "name varchar(20))");
    EXEC("INSERT INTO dim VALUES (0, 1, NULL, NULL, NULL, NULL), (1, 1, '1900-01-01', '2024-02-01 09:00:00', "
         "1, 'oak'), "
         "(2, 2, '2024-02-01 09:00:00', '2199-12-31 23:59:59.999', 1, 'elm')");
    EXEC("INSERT INTO stg VALUES (1, 'ash'), (2, 'fir')");
    init("--source stg --target dim --key ID", "");
    run_and_expect("SELECT id, version, date_from, date_to FROM dim WHERE tree_tk <> 1 ORDER BY COALESCE(id, "
                   "0), version",
                   "~|1|~|~\n1|2|2024-02-01 09:00:00|2024-03-01 08:00:00\n"
                   "1|3|2024-03-01 08:00:00|2199-12-31 23:59:59.999\n2|1|1900-01-01|2199-12-31 23:59:59.999");
}

static void a_flag_of_any_name_is_known_by_its_values(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (id int, name varchar(20), shelf int, _fivetran_start $time, _fivetran_end $time, "
         "_fivetran_active $boolean)");
    EXEC("INSERT INTO dim VALUES (1, 'oak', 1, '2024-01-01', '2024-02-01', FALSE), (1, 'elm', 1, "
         "'2024-02-01', '9999-12-31', TRUE), (2, 'fir', 0, '2024-01-01', '9999-12-31', TRUE)");
    EXEC("INSERT INTO stg VALUES (1, 'ash')");
    g_autoptr(Outcome) outcome =
        project_run(project, "init --json --odbc '%s' --source stg --target dim --key id", project->odbc);
    rig_write_file(project->file, outcome_text(outcome, 0, "file"));
    run_and_expect("SELECT name, _fivetran_active FROM dim WHERE id = 1 ORDER BY _fivetran_start",
                   "oak|0\nelm|0\nash|1");
}

static void inclusive_ends_give_the_tick(G_GNUC_UNUSED void **state)
{
    static const char *const ends[][2] = {{"2024-01-31", "2024-02-29"},
                                          {"2024-01-31 23:59:59", "2024-03-01 07:59:59"},
                                          {"2024-01-31 23:59:59.999", "2024-03-01 07:59:59.999"},
                                          {"2024-01-31 23:59:59.999999", "2024-03-01 07:59:59.999999"}};
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        database_reset(database);
        EXEC(STAGING);
        EXEC("CREATE TABLE dim (\"ID\" int, \"NAME\" varchar(20), \"EFF_FR_DT\" $time, \"EFF_TO_DT\" $time)");
        EXEC("INSERT INTO dim VALUES (1, 'oak', '2024-01-01', '%s'), (1, 'elm', '2024-02-01', '9999-12-31')",
             ends[i][0]);
        EXEC("INSERT INTO stg VALUES (1, 'ash')");
        init("--source stg --target dim --key id", "");
        run_and_expect("SELECT \"EFF_TO_DT\" FROM dim WHERE \"NAME\" = 'elm'", ends[i][1]);
    }
}

static void the_sources_own_dates_are_not_taken_for_validity(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int, start_date date, end_date date, last_modified_date date)");
    EXEC("CREATE TABLE dim (sid $identity, id int, start_date date, end_date date, \"EffectiveStartDate\" "
         "date, "
         "\"EffectiveEndDate\" date, is_current_row char(1), created_date date, updated_date date)");
    EXEC("INSERT INTO dim VALUES (71, 1, '2020-01-01', NULL, '2024-01-01', '2024-02-01', 'F', NULL, NULL), "
         "(72, 1, '2021-01-01', NULL, '2024-02-01', '2050-12-31', 'T', NULL, NULL)");
    EXEC("INSERT INTO stg VALUES (1, '2021-01-01', '2030-01-01', '2024-01-15')");
    init("--source stg --target dim --key id", "source.changed_at ignore");
    expect_in_file("# changed_at: last_modified_date\n");
    run_and_expect(
        "SELECT end_date, \"EffectiveEndDate\", is_current_row, created_date, updated_date FROM dim "
        "WHERE sid <> 71 ORDER BY 2",
        "~|2024-03-01|F|~|2024-03-01\n2030-01-01|2050-12-31|T|2024-03-01|2024-03-01");
}

static void columns_on_one_side_only_are_placed(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int, name varchar(20), extra int)");
    EXEC("CREATE TABLE dim (id int, name varchar(20), prior_name varchar(20), note varchar(9), region "
         "varchar(9) NOT NULL, "
         "valid_from date, valid_to date, UNIQUE (id, valid_from))");
    EXEC("INSERT INTO dim VALUES (1, 'oak', NULL, 'tall', 'north', '2024-01-01', NULL)");
    EXEC("INSERT INTO stg VALUES (1, 'ash', 5)");
    init("--source stg --target dim", "target.valid_to previous inherit ignore inherit");
    expect_in_file("region is NOT NULL");
    run_and_expect("SELECT name, prior_name, note, region FROM dim WHERE valid_to IS NULL",
                   "ash|oak|tall|north");
}

static void unusual_names_of_validity_are_found_by_the_rows(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (id int, name varchar(20), bis date, von date)");
    EXEC("INSERT INTO dim VALUES (1, 'oak', '2024-01-31', '2024-01-01'), (1, 'elm', '9999-12-31', "
         "'2024-02-01')");
    EXEC("INSERT INTO stg VALUES (1, 'ash')");
    init("--source stg --target dim --key id", "target.valid_from");
    run_and_expect("SELECT bis FROM dim ORDER BY von", "2024-01-31\n2024-02-29\n9999-12-31");
}

static void only_a_table_without_history_is_overwritten(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (id int, name varchar(20))");
    EXEC("INSERT INTO dim VALUES (1, 'oak')");
    EXEC("INSERT INTO stg VALUES (1, 'ash')");
    init("--source stg --target dim --key id", "track");
    run_and_expect("SELECT id, name FROM dim", "1|ash");
    EXEC("INSERT INTO dim VALUES (1, 'elm')");
    init("--source stg --target dim --key id", "target.valid_from");
    project_expect(project, 2, "run");
}

static void an_empty_dimension_leaves_its_conventions_open(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (id int, name varchar(20), start_date date, end_date date NOT NULL, current_flag "
         "char(1))");
    EXEC("INSERT INTO stg VALUES (1, 'ash')");
    init("--source stg --target dim --key id", "target.valid_to target.valid_to target.current_flag");
    run_and_expect("SELECT start_date, end_date, current_flag FROM dim", "2024-03-01|9999-12-31|Y");
}

static void a_source_alone_gives_a_new_dimension(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg_tree (name varchar(20), tree_id int, updated_at $time)");
    EXEC("INSERT INTO stg_tree VALUES ('oak', 1, '2024-01-01'), ('elm', 1, '2024-02-01'), ('fir', 2, "
         "'2024-02-01')");
    init("--source stg_tree", "target.table key source.changed_at");
    run_and_expect("SELECT name, valid_to FROM dim_tree ORDER BY name", "elm|~\nfir|~\noak|2024-02-01");
}

static void a_key_that_nothing_shows_is_left_to_the_user(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    EXEC("INSERT INTO stg VALUES (1, 'oak'), (1, 'elm')");
    init("--source stg --target dim", "target.table key");
    project_expect(project, 2, "check");
}

static void names_stay_text(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE \"a: #b\" (\"no\" int, \"[x]\" int, \"größe\xE2\x80\xA8: 1\" int, \"two\nlines_hash\" "
         "int, \"*'a\" int)");
    EXEC("INSERT INTO \"a: #b\" VALUES (1, 2, 3, 4, 5)");
    init("--source 'a: #b' --target null --key 'no, [x]'", "target.table carry");
    run_and_expect("SELECT \"größe\xE2\x80\xA8: 1\", \"two\nlines_hash\", \"*'a\" FROM \"null\"", "3|4|5");
}

static void the_password_is_left_out(G_GNUC_UNUSED void **state)
{
    EXEC(STAGING);
    if (database_is(database, "postgres")) {
        EXEC("CREATE ROLE reader LOGIN SUPERUSER PASSWORD 'hush;77'");
    } else if (database->server) {
        EXEC("CREATE USER reader@'127.0.0.1' IDENTIFIED BY 'hush;77'");
        EXEC("GRANT ALL ON dw.* TO reader@'127.0.0.1'");
    }
    g_autofree char *account =
        database->server ? database_odbc_as(database, "reader") : g_strdup(database->odbc);
    g_autoptr(Outcome) outcome =
        project_run(project, "init --odbc '%s;Pwd={hush;77};ApiToken=hush' --source stg --key id", account);
    outcome_expect(outcome, 0);
    assert_null(strstr(outcome->out, "hush"));
    assert_null(strstr(outcome->out, "77}"));
    assert_null(strstr(outcome->err, "hush"));
    rig_write_file(project->file, outcome->out);
    g_autofree char *password_file = project_path(project, "dw.password");
    rig_write_file(password_file, "hush;77\n");
    project_setenv(project, "SCDD_APITOKEN", "hush");
    project_expect(project, 0, "check");

    g_autoptr(Outcome) garbled = project_run(project, "init --odbc 'DRIVER={none;PWD=hush' --source stg");
    outcome_expect(garbled, 1);
    assert_null(strstr(garbled->err, "hush"));
}

static void a_relative_sqlite_file_is_found_from_anywhere(G_GNUC_UNUSED void **state)
{
    g_autofree char *path = project_path(project, "a${b}.db");
    g_autofree char *odbc = g_strconcat("DRIVER={SQLite3};Database=", path, NULL);
    g_autofree char *problem = NULL;
    g_autoptr(Link) link = link_connect(flavour_named("sqlite"), odbc, &problem);
    link_exec(link, STAGING);
    g_autoptr(Outcome) outcome =
        project_run(project, "init --odbc 'DRIVER={SQLite3};Database=a${b}.db' --source stg --key id");
    outcome_expect(outcome, 0);
    g_autoptr(Project) elsewhere = project_new(odbc);
    rig_write_file(elsewhere->file, outcome->out);
    project_expect(elsewhere, 0, "check");
}

static void what_is_missing_is_named(G_GNUC_UNUSED void **state)
{
    static const char *const mistakes[][2] = {
        {"", "--source is missing"},
        {"--source stag", "did you mean \"stg\""},
        {"--source stg --key idd", "idd"},
        {"--source stg --key id,ID", "twice"},
        {"--source stg --key id name", "only options"},
        {"--source stg --target STG", "both stg"},
        {"--source stg --target dim --key id", "dim"},
    };
    EXEC(STAGING);
    EXEC("CREATE TABLE dim (other int)");
    project_expect(project, 2, "init --source stg");
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(Outcome) outcome =
            project_run(project, "init --odbc '%s' %s", project->odbc, mistakes[i][0]);
        outcome_expect(outcome, 2);
        if (*outcome->out || !strstr(outcome->err, mistakes[i][1]))
            rig_fail("expected only \"%s\", not: %s%s", mistakes[i][1], outcome->out, outcome->err);
    }
}

static void unknown_members_and_fact_tables_are_offered(G_GNUC_UNUSED void **state)
{
    EXEC("CREATE TABLE stg (id int PRIMARY KEY, name varchar(20))");
    EXEC("CREATE TABLE dim (sk int NOT NULL PRIMARY KEY, id int, name varchar(20), valid_from $time, "
         "valid_to $time)");
    EXEC("CREATE TABLE sale (id int, sold $time, tree int, FOREIGN KEY (tree) REFERENCES dim (sk))");
    EXEC("CREATE TABLE visit (seen int, FOREIGN KEY (seen) REFERENCES dim (sk))");
    EXEC(
        "INSERT INTO dim VALUES (-2, -2, 'n/a', '1900-01-01', NULL), (-1, -1, 'nobody', '1900-01-01', NULL), "
        "(1, 1, 'oak', '2024-01-01 09:00:00', '2024-02-01 09:00:00'), (2, 1, 'elm', '2024-02-01 09:00:00', "
        "NULL)");
    EXEC("INSERT INTO stg VALUES (1, 'elm')");
    EXEC("INSERT INTO sale VALUES (1, '2024-01-15', NULL), (7, '2024-01-15', NULL)");
    g_autoptr(Outcome) outcome =
        project_run(project, "init --odbc '%s' --source stg --target dim", project->odbc);
    outcome_expect(outcome, 0);
    g_free(file);
    file = g_strdup(outcome->out);
    rig_set_place("with the file from init:\n%s", file);
    expect_in_file("      unknown: [{surrogate_key: -1}, {surrogate_key: -2}]\n");
    expect_in_file("    # facts:\n    #   - {table: sale, surrogate_key: tree, key: [id], at: sold}\n"
                   "    #   - {table: visit, surrogate_key: seen}\n");
    g_autofree char *with_list = rig_replace(file, "# facts:", "facts:"),
                    *accepted = rig_replace(with_list, "#   - ", "  - ");
    rig_write_file(project->file, accepted);
    run_and_expect("SELECT id, tree FROM sale ORDER BY id", "1|1\n7|-1");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        fixture_test(a_dbt_snapshot_is_carried_on),
        fixture_test(a_hop_dimension_keeps_its_unknown_member),
        fixture_test(unknown_members_and_fact_tables_are_offered),
        fixture_test(inclusive_ends_give_the_tick),
        fixture_test(a_flag_of_any_name_is_known_by_its_values),
        fixture_test(the_sources_own_dates_are_not_taken_for_validity),
        fixture_test(columns_on_one_side_only_are_placed),
        fixture_test(unusual_names_of_validity_are_found_by_the_rows),
        fixture_test(only_a_table_without_history_is_overwritten),
        fixture_test(an_empty_dimension_leaves_its_conventions_open),
        fixture_test(a_source_alone_gives_a_new_dimension),
        fixture_test(a_key_that_nothing_shows_is_left_to_the_user),
        fixture_test(names_stay_text),
        fixture_test(the_password_is_left_out),
        fixture_test(a_relative_sqlite_file_is_found_from_anywhere),
        fixture_test(what_is_missing_is_named),
    };
    return fixture_main(argc, argv, tests, G_N_ELEMENTS(tests));
}
