/* source.connection, between every two of the engines that the arguments name. */
#include "scenarios/gate.h"
#include "support/project.h"
#include "support/value.h"

typedef struct {
    Database *from;
    Database *to;
} Route;

static Project *project_for(const Route *route, const char *source_keys)
{
    database_reset(route->from);
    database_reset(route->to);
    Project *project = project_new(route->to->odbc);
    project_write(
        project,
        "  far: {odbc: '%s'}\n"
        "jobs: {j: {connection: dw, source: {connection: far, table: stg, %s}, target: dim, key: id}}",
        route->from->odbc, source_keys);
    return project;
}

static char *repeated(const char *prefix, const char *piece, int times)
{
    GString *text = g_string_new(prefix);
    for (int i = 0; i < times; i++)
        g_string_append(text, piece);
    return g_string_free(text, FALSE);
}

static GPtrArray *awkward_rows(gboolean wide_decimals)
{
    g_autofree char *essay = repeated("", "é東😀'\\ ", 20000);
    g_autofree char *picture = repeated("0x", "00ff275c0a80", 30000);
    g_autofree char *text =
        g_strdup_printf("1|~|~|~|~|~|~|~|~|~\n"
                        "2||0|0|0|1900-01-01|1900-01-01|0|0x|\n"
                        "3|😀 東京 é |-12345678.0625|9007199254740993|0.15625|2024-03-01 "
                        "23:59:59.999999|9999-12-31|1|0x00|NULL\n"
                        "4|it's \\n ? {x} \"q\"\t\r|%s|-9223372036854775807|-2.5|2024-03-01 "
                        "00:00:00.000001|2024-02-29|1|%s|%s",
                        wide_decimals ? "12345678901234567890.0123456789" : "0.0625", picture, essay);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 0);
    GPtrArray *rows = rows_new();
    for (GStrv line = lines; *line; line++)
        g_ptr_array_add(rows, g_strsplit(*line, "|", 0));
    return rows;
}

static void values_arrive_intact(void **state)
{
    const Route *route = *state;
    g_autoptr(Project) project = project_for(route, "");
    link_exec(route->from->link,
              "CREATE TABLE stg (id int, word varchar(40), amount decimal(30,10), big bigint, "
              "ratio double precision, at_ $time, day_ date, yes $boolean, picture $bytes, essay $text)");
    /* SQLite keeps a decimal as a double. */
    g_autoptr(GPtrArray) rows = awkward_rows(route->from->server && route->to->server);
    link_insert(route->from->link, "stg", rows);
    link_exec(route->from->link, "INSERT INTO stg (id, ratio) VALUES (5, 0.30000000000000004)");
    project_expect(project, 0, "run j --as-of 2024-03-01");

    g_autofree char *wanted = rows_text(rows, FALSE);
    link_expect(route->to->link,
                "SELECT id, word, amount, big, ratio, at_, day_, yes, picture, essay FROM dim WHERE id < 5 "
                "ORDER BY id",
                wanted);
    link_expect(route->to->link, "SELECT id FROM dim WHERE ratio = 0.30000000000000004", "5");
    g_autoptr(Outcome) again = project_run(project, "run j --as-of 2024-03-02 --json");
    assert_int_equal(outcome_number(again, 0, "unchanged"), 5);
}

/* A type of the source, values of it as SQL, and the targets for which each is a bad row. */
static const struct Extremes {
    const char *engines, *type;
    struct {
        const char *sql, *bad_for;
    } values[7];
} extremes[] = {
    {"sqlite postgres mariadb mysql",
     "bigint",
     {{"9223372036854775807", ""}, {"9223372036854775806", ""}, {"-9223372036854775807 - 1", ""}}},
    {"sqlite postgres mariadb mysql",
     "double precision",
     {{"1.7976931348623157e308", ""},
      {"1.7976931348623155e308", ""},
      {"2.2250738585072014e-308", ""},
      {"2.225073858507202e-308", ""},
      {"-1e-300", ""}}},
    {"sqlite postgres mariadb mysql",
     "$time",
     {{"'0001-01-01 00:00:00'", ""},
      {"'9999-12-31 23:59:59.999999'", ""},
      {"'9999-12-31 23:59:59.999998'", ""}}},
    {"sqlite",
     "int",
     {{"1", ""},
      {"1.4", "postgres mariadb mysql"},
      {"'one'", "postgres mariadb mysql"},
      {"1e30", "postgres mariadb mysql"}}},
    {"sqlite",
     "decimal(10,2)",
     {{"0.001", ""}, {"0.002", ""}, {"1e-40", "mariadb mysql"}, {"1e40", "mariadb mysql"}}},
    {"sqlite", "real", {{"9e999", "mariadb mysql"}, {"'none'", "postgres mariadb mysql"}}},
    {"sqlite", "boolean", {{"1", ""}, {"2", "postgres mariadb mysql"}}},
    {"sqlite",
     "date",
     {{"'2024-02-29'", ""},
      {"'2024-02-29 12:00:00'", "postgres mariadb mysql"},
      {"'2024-02-30'", "postgres mariadb mysql"}}},
    {"sqlite",
     "timestamp",
     {{"'2024-03-01 00:00:00.1234560'", ""},
      {"'2024-03-01 00:00:00.1234561'", "postgres mariadb mysql"},
      {"'2024-03-01T00:00:00+01:00'", ""},
      {"'2024-03-01T00:00:00'", ""}}},
    {"sqlite",
     "text",
     {{"'é'", ""},
      {"CAST(X'61ff' AS TEXT)", "every"},
      {"CAST(X'610062' AS TEXT)", "every"},
      {"X'61'", "every"},
      {"'a'", ""}}},
    {"postgres",
     "numeric",
     {{"1e34", ""},
      {"1e-30", ""},
      {"1e-31", "mariadb mysql"},
      {"1e36", "mariadb mysql"},
      {"'NaN'", "mariadb mysql"}}},
    {"postgres",
     "real",
     {{"123456.7", ""}, {"123456.8", ""}, {"'NaN'", "mariadb mysql"}, {"'-Infinity'", "mariadb mysql"}}},
    {"postgres",
     "timestamptz",
     {{"'0001-01-02 00:00:00Z'", ""},
      {"'9999-12-30 00:00:00.000001+02'", ""},
      {"'infinity'", "mariadb mysql"},
      {"'10000-01-01'", "mariadb mysql"}}},
    {"postgres", "date", {{"'0044-03-15'", ""}, {"'0044-03-15 BC'", "mariadb mysql"}}},
    {"postgres", "jsonb", {{"'[1]'", ""}, {"'[1.0]'", ""}}},
    {"postgres",
     "uuid",
     {{"'ffffffff-ffff-ffff-ffff-ffffffffffff'", ""}, {"'00000000-0000-0000-0000-000000000000'", ""}}},
    {"mariadb mysql", "bigint unsigned", {{"18446744073709551615", ""}, {"18446744073709551614", ""}}},
    {"mariadb mysql",
     "decimal(65,30)",
     {{"99999999999999999999999999999999999.999999999999999999999999999999", ""},
      {"99999999999999999999999999999999999.999999999999999999999999999998", ""}}},
    {"mariadb mysql", "float", {{"123456.7", ""}, {"123456.8", ""}, {"3.4e38", ""}}},
    {"mariadb mysql", "point", {{"POINT(1, 2)", ""}, {"POINT(1, 3)", ""}}},
    {"mariadb mysql",
     "timestamp(6) NULL",
     {{"'1970-01-01 00:00:01'", ""}, {"'2038-01-19 03:14:07.999999'", ""}}},
    {"mariadb mysql", "time(6)", {{"'838:59:59'", ""}, {"'-838:59:59'", ""}}},
    {"mariadb mysql", "varchar(9)", {{"'é'", ""}, {"_utf8mb4 X'610062'", "postgres"}, {"'a'", ""}}},
    {"mariadb", "varchar(9)", {{"'é'", ""}, {"_utf8mb4 X'eda080'", "every"}}},
    {"mariadb", "date", {{"'0000-00-00'", "postgres mysql"}, {"'2024-00-00'", "postgres mysql"}}},
    {"mariadb", "longblob", {{"X'00'", ""}, {"REPEAT('x', 9000000)", "every"}}},
};

/* Each value in turn replaces the one before, so it must open a version or be rejected. */
static void try_extremes(const Route *route, const struct Extremes *type)
{
    g_autoptr(Project) project = project_for(route, "changed_at: ts");
    project_write(project,
                  "  far: {odbc: '%s'}\njobs: {j: {connection: dw, source: {connection: far, table: stg, "
                  "changed_at: ts}, target: dim, key: id, on_bad_row: reject}}",
                  route->from->odbc);
    link_exec(route->from->link, "CREATE TABLE stg (id int, v %s, ts date)", type->type);
    gint64 good = 0, bad = 0;
    for (int i = 0; type->values[i].sql; i++) {
        link_exec(route->from->link, "INSERT INTO stg VALUES (1, %s, '2024-03-0%d')", type->values[i].sql,
                  i + 1);
        const char *bad_for = type->values[i].bad_for;
        *(g_str_equal(bad_for, "every") || strstr(bad_for, route->to->flavour->name) ? &bad : &good) += 1;
    }
    rig_set_place("the type %s", type->type);
    project_expect(project, 0, "run j");
    assert_int_equal(link_number(route->to->link, "SELECT COUNT(v) FROM dim"), good);
    assert_int_equal(link_number(route->to->link,
                                 "SELECT COUNT(*) FROM scdd_rejects WHERE reason LIKE '%%column v %%' AND "
                                 "whole_row NOT LIKE '%%null%%'"),
                     bad);
    /* The types that every engine has read the same on both sides. */
    if (strlen(type->engines) > strlen("mariadb mysql") && route->from->server && route->to->server
        && !strstr(type->type, "double")) {
        g_autofree char *wanted = link_text(route->from->link, "SELECT v FROM stg ORDER BY ts");
        link_expect(route->to->link, "SELECT v FROM dim ORDER BY valid_from", wanted);
    }
    for (int i = 0; strstr(type->type, "double") && type->values[i].sql; i++)
        assert_int_equal(
            link_number(route->to->link, "SELECT COUNT(*) FROM dim WHERE v = %s", type->values[i].sql), 1);
}

static void extremes_arrive_or_are_bad(void **state)
{
    const Route *route = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(extremes); i++)
        if (strstr(extremes[i].engines, route->from->flavour->name))
            try_extremes(route, &extremes[i]);
}

/* The second is in the second pass of a repeated hour, and the watermark must not skip the third. */
static void instants_keep_their_order(void **state)
{
    const Route *route = *state;
    gboolean mysql = database_is_mysql_family(route->from);
    g_autoptr(Project) project = project_for(route, "");
    project_write(
        project,
        "  far: {odbc: '%s'}\njobs: {j: {connection: dw, source: {connection: far, table: stg, changed_at: "
        "ts, watermark: ts}, target: {table: dim, precision: second}, key: id, timezone: America/New_York}}",
        route->from->odbc);
    link_exec(route->from->link, "CREATE TABLE stg (id int, name varchar(9), ts %s)",
              mysql ? "timestamp NULL" : "timestamptz");
    const char *const times[] = {"05:30", "06:10", "07:05"};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++) {
        link_exec(route->from->link, "INSERT INTO stg VALUES (1, 'name%zu', '2024-11-03 %s:00%s')", i,
                  times[i], mysql ? "" : "Z");
        project_expect(project, 0, "run j");
    }
    link_expect(route->to->link, "SELECT name, valid_from FROM dim ORDER BY valid_from",
                "name0|2024-11-03 01:30:00\nname1|2024-11-03 01:59:59\nname2|2024-11-03 02:05:00");
}

/* Enough rows for several pages, in no order and with repeated keys across the pages' edges. */
static void stage_many(Link *link, int count)
{
    link_exec(link, "CREATE TABLE stg (id int, name varchar(20), seq int)");
    g_autoptr(GPtrArray) rows = rows_new();
    for (int i = 0; i < count; i++) {
        g_autofree char *line = g_strdup_printf("%d|name%d|%d", (int)(i * 7919L % (count / 3)), i, i);
        g_ptr_array_add(rows, g_strsplit(line, "|", 0));
    }
    link_insert(link, "stg", rows);
}

/* The least that the lines of --verbose can add up to, as they are rounded. */
static double seconds_of_statements(const Outcome *outcome)
{
    g_auto(GStrv) lines = g_strsplit(outcome->err, "\n", 0);
    double seconds = 0;
    for (GStrv line = lines; *line; line++)
        seconds += MAX(g_ascii_strtod(*line, NULL) - 0.0005, 0);
    return seconds;
}

static void every_row_arrives_once(void **state)
{
    const Route *route = *state;
    g_autoptr(Project) project = project_for(route, "order_by: seq");
    stage_many(route->from->link, 60000);
    g_autoptr(Outcome) outcome = project_run(project, "run j --json --verbose");
    assert_int_equal(outcome_number(outcome, 0, "read"), 60000);
    assert_int_equal(outcome_number(outcome, 0, "new"), 20000);
    /* The inserts are sent while the source is read, and their time must not count twice. */
    assert_true(seconds_of_statements(outcome) <= outcome->seconds);
}

/* Texts that mean something in an array, into a table that takes the copy's values as they are. */
static void an_existing_table_gets_exact_values(void **state)
{
    const Route *route = *state;
    g_autoptr(Project) project = project_for(route, "changed_at: ts");
    link_exec(route->from->link, "CREATE TABLE stg (id int, name varchar(20), ts $second)");
    link_exec(route->to->link,
              "CREATE TABLE dim (id int, name varchar(20), valid_from $second, valid_to $second)");
    static const char *const names[] = {"NULL",  "null", "null ", "~",   "",
                                        "{a,b}", "\"",   "\\\"",  "a\\", "','"};
    g_autoptr(GString) wanted = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *line = g_strdup_printf("1|%s|2024-03-%02zu", names[i], i + 1);
        g_autoptr(GPtrArray) rows = rows_new();
        g_ptr_array_add(rows, g_strsplit(line, "|", 0));
        link_insert(route->from->link, "stg", rows);
        g_string_append_printf(wanted, "%s%s", i ? "\n" : "", line);
        if (i % 3 == 0)
            project_expect(project, 0, "run j");
    }
    link_expect(route->to->link, "SELECT id, name, valid_from FROM dim ORDER BY valid_from", wanted->str);
}

/* The long values part a batch of parameters. One driver would convert the line ends. */
static void long_and_short_texts_share_a_batch(void **state)
{
    const Route *route = *state;
    database_reset(route->from);
    g_autofree char *converting = g_strconcat(route->to->odbc, ";LFConversion=1", NULL);
    g_autoptr(Project) project = project_new(converting);
    project_write(project,
                  "  far: {odbc: '%s'}\njobs: {j: {connection: dw, source: {connection: far, table: stg}, "
                  "target: dim, key: id}}",
                  route->from->odbc);
    link_exec(route->from->link, "CREATE TABLE stg (id int, essay $text)");
    g_autofree char *essay = repeated("", "é東😀'\\ ", 4000);
    const char *const shorter[] = {"", "~", "a\r\nb", "? ", "é"};
    g_autoptr(GPtrArray) rows = rows_new();
    for (int i = 1; i <= 600; i++) {
        g_autofree char *line = g_strdup_printf("%d|%s", i, i % 250 ? shorter[i % 5] : essay);
        g_ptr_array_add(rows, g_strsplit(line, "|", 0));
    }
    link_insert(route->from->link, "stg", rows);
    project_expect(project, 0, "run j");
    g_autofree char *wanted = rows_text(rows, FALSE);
    link_expect(route->to->link, "SELECT id, essay FROM dim ORDER BY id", wanted);
}

static void a_source_that_dies_is_no_short_snapshot(void **state)
{
    const Route *route = *state;
    g_autofree char *keys = g_strdup_printf("mode: snapshot, max_deletes: 100%%, order_by: seq, "
                                            "where: \"seq < 29000 OR %s\"",
                                            gate_condition(route->from));
    g_autoptr(Project) project = project_for(route, keys);
    stage_many(route->from->link, 30000);
    project_expect(project, 0, "run j --as-of 2024-03-01");
    g_autofree char *before = link_dump(route->to->link, "dim");

    g_autoptr(Link) gate = gate_close_on_read(route->from);
    Process *run = project_start(project, "run j --as-of 2024-03-02");
    gate_await(route->from, run);
    database_kill(route->from);
    g_autoptr(Outcome) outcome = process_finish(run);
    outcome_expect(outcome, 1);
    g_autofree char *after = link_dump(route->to->link, "dim");
    assert_true(g_str_equal(before, after));
}

static void add_test(GArray *tests, const char *name, CMUnitTestFunction function, Database *from,
                     Database *to)
{
    struct CMUnitTest test = {
        .name = g_strdup_printf("%s_from_%s_to_%s", name, from->flavour->name, to->flavour->name),
        .test_func = function,
        .initial_state = g_memdup2(&(Route){from, to}, sizeof(Route)),
    };
    g_array_append_val(tests, test);
}

static void clear_test(struct CMUnitTest *test)
{
    g_free((char *)test->name);
    g_free(test->initial_state);
}

int main(int argc, char **argv)
{
    g_autoptr(GPtrArray) databases = g_ptr_array_new_with_free_func((GDestroyNotify)database_free);
    for (int i = 1; i < argc; i++)
        g_ptr_array_add(databases, database_start(argv[i]));
    g_autoptr(GArray) tests = g_array_new(FALSE, FALSE, sizeof(struct CMUnitTest));
    g_array_set_clear_func(tests, (GDestroyNotify)clear_test);
    for (guint i = 0; i < databases->len; i++) {
        Database *from = databases->pdata[i], *next = databases->pdata[(i + 1) % databases->len];
        for (guint j = 0; j < databases->len; j++)
            if (rig_tests_all() || databases->pdata[j] == next) {
                add_test(tests, "values_arrive_intact", values_arrive_intact, from, databases->pdata[j]);
                add_test(tests, "extremes_arrive_or_are_bad", extremes_arrive_or_are_bad, from,
                         databases->pdata[j]);
                add_test(tests, "instants_keep_their_order", instants_keep_their_order, from,
                         databases->pdata[j]);
            }
        add_test(tests, "an_existing_table_gets_exact_values", an_existing_table_gets_exact_values, from,
                 from);
        add_test(tests, "long_and_short_texts_share_a_batch", long_and_short_texts_share_a_batch, from, from);
        if (rig_tests_all() || i == 1)
            add_test(tests, "every_row_arrives_once", every_row_arrives_once, from, next);
        if (from->server && next != from && (rig_tests_all() || i == 1))
            add_test(tests, "a_source_that_dies_is_no_short_snapshot",
                     a_source_that_dies_is_no_short_snapshot, from, next);
    }
    return rig_run_tests((struct CMUnitTest *)tests->data, tests->len);
}
