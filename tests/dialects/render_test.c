/* What can be known of a dialect without its server. With a dialect's name, prints its statements as JSON. */
#include "dialects/render.h"
#include "sqlgen/writer.h"
#include "unit/job_file.h"

#include <jansson.h>

static const char *const unrun[] = {"sqlserver", "oracle", "snowflake", NULL};

/* The parts of the statement, one after the other. */
static char *sql_of(const GPtrArray *all, const char *job, const char *name)
{
    GString *sql = g_string_new(NULL);
    for (guint i = 0; i < all->len; i++) {
        const Rendered *rendered = all->pdata[i];
        if ((!job || g_str_equal(rendered->job, job)) && (!name || g_str_equal(rendered->name, name)))
            g_string_append_printf(sql, "%s\n", rendered->sql);
    }
    return g_string_free(sql, FALSE);
}

static void expect(const GPtrArray *all, const char *job, const char *name, const char *part)
{
    g_autofree char *sql = sql_of(all, job, name);
    assert_contains(sql, part);
}

/* No such statement, or for NULL none at all, matches the pattern. */
static void forbid(const GPtrArray *all, const char *name, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    for (guint i = 0; i < all->len; i++) {
        const Rendered *rendered = all->pdata[i];
        if ((!name || g_str_equal(rendered->name, name)) && g_regex_match(regex, rendered->sql, 0, NULL))
            fail_msg("%s of job %s matches %s:\n%s", rendered->name, rendered->job, pattern, rendered->sql);
    }
}

static void every_dialect_renders_every_statement(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = dialect_names();
    for (GStrv name = names; *name; name++) {
        g_autoptr(GPtrArray) all = render_dialect(*name);
        forbid(all, NULL, "\\{[a-z_][a-z0-9_]*\\}|\\(null\\)");
        expect(all, "changes", NULL, "AS scd_row_type");
        expect(all, NULL, "finish_run", "rows_late = 0");
    }
}

/* Named beside each change of the clocks, a time in a text takes MariaDB seconds to compile. */
static void a_zones_changes_are_searched_with_one_reading_of_the_time(G_GNUC_UNUSED void **state)
{
    static const char *const engines[][2] = {{"mariadb", "REGEXP_SUBSTR"}, {"postgres", "regexp_replace"}};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        g_autoptr(GPtrArray) all = render_dialect(engines[i][0]);
        g_autofree char *sql = sql_of(all, "worded", NULL);
        g_auto(GStrv) between_readings = g_strsplit(sql, engines[i][1], -1);
        assert_in_range(g_strv_length(between_readings), 2, 500);
    }
}

static void unrun_dialects_say_so_and_inherit_no_guess(G_GNUC_UNUSED void **state)
{
    g_auto(GStrv) names = dialect_names();
    for (GStrv name = names; *name; name++) {
        g_autoptr(Dialect) dialect = dialect_load(*name, NULL, NULL);
        assert_int_equal(dialect_can(dialect, "tested"), !g_strv_contains(unrun, *name));
    }
    for (const char *const *name = unrun; *name; name++) {
        g_autoptr(GPtrArray) all = render_dialect(*name);
        forbid(all, NULL, "\\{(fn|ts) |CHAR_LENGTH\\(|OCTET_LENGTH");
    }
}

static void sql_server(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) all = render_dialect("sqlserver");
    forbid(all, NULL,
           "'[^']*'(*SKIP)(*FAIL)|\\b(LIMIT|FETCH FIRST|TRUE|FALSE|TIMESTAMP|NULLS "
           "FIRST|INTERVAL)\\b|\\|\\||\"");
    expect(all, "changes", "create_target", "[scd_id] bigint IDENTITY(1, 1) PRIMARY KEY");
    expect(all, "changes", "create_rows", "CREATE TABLE #scdd_rows");
    expect(all, "changes", "create_rejected", "COLLATE DATABASE_DEFAULT");
    expect(all, "changes", "classify", "CAST(CAST(d.[city] AS nvarchar(max)) AS varbinary(max)) + 0x01 = ");
    expect(all, "changes", "close_versions", "UPDATE d\nSET [valid_to] = ");
    expect(all, "snapshot", "name_keys", "SELECT TOP (100) ");
    expect(all, "changes", "prune_memory", "DATEADD(SECOND, CAST(-7776000000000 AS bigint) / 1000000");
    expect(all, "merged", "merge", ");\n");
    expect(all, "snapshot", "insert_versions", "NEXT VALUE FOR [dw].[numbers]");
    forbid(all, "insert_versions", "ORDER BY");
    expect(all, "snapshot", "copy_converted", "40 < (DATALENGTH(");
    forbid(all, "copy_converted", "CAST\\(r.\\[c_city\\] AS varchar");
    expect(all, "rebuilt", NULL, "SET IDENTITY_INSERT [dw].[kept_by_identity] ON\nINSERT");
    expect(all, "rebuilt", NULL, "SET IDENTITY_INSERT [dw].[kept_by_identity] OFF");
    expect(all, NULL, "lock", "@LockOwner = 'Session'");
    forbid(all, "lock", "^(EXEC|SELECT)");
}

static void oracle(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) all = render_dialect("oracle");
    forbid(all, NULL, "\\b(LIMIT|TOP|TRUE|FALSE|BIGINT|BOOLEAN)\\b|\\bAS [a-z]\\b(?!,)\\s+(ON|WHERE|USING)");
    /* Nothing equals the empty text, and every SELECT needs a FROM. */
    forbid(all, NULL, "(=|<>) ''(?!')");
    forbid(all, NULL, "(?s)^SELECT (?!.*\\bFROM )");
    expect(all, "changes", "create_rows", "CREATE GLOBAL TEMPORARY TABLE \"dw\".\"scdd_rows_fresh\"");
    expect(all, "changes", "create_rows", "ON COMMIT DELETE ROWS");
    expect(all, "changes", "classify", "DECODE(d.\"city\", s.\"c_city\", 1, 0) = 1");
    expect(all, "changes", "classify", "DBMS_LOB.COMPARE(d.\"essay\", s.\"c_essay\") = 0");
    expect(all, "snapshot", "name_keys", "FETCH FIRST 100 ROWS ONLY");
    expect(all, "changes", "delete_staged", "ROWIDTOCHAR(\"stg\".ROWID)");
    expect(all, "snapshot", "insert_versions", "\"dw\".\"numbers\".NEXTVAL");
    forbid(all, "insert_versions", "ORDER BY");
    expect(all, "snapshot", "copy_converted", "40 < VSIZE(r.\"c_city\")");
    expect(all, "snapshot", "close_versions", "\nON (d.ROWID = c.scdd_address)\n");
    expect(all, "counted", "merge", "\nON (d.ROWID = c.scdd_address)\n");
    expect(all, "by_uuid", "insert_versions", "'(.{8})(.{4})(.{4})(.{4})'");
    forbid(all, NULL, "AS CLOB\\)");
    expect(all, "daily", "fetch_versions", "d.\"valid_from\" AT TIME ZONE SESSIONTIMEZONE");
    expect(all, NULL, "lock_row", "FOR UPDATE WAIT 7");
}

static void snowflake(G_GNUC_UNUSED void **state)
{
    g_autoptr(GPtrArray) all = render_dialect("snowflake");
    forbid(all, NULL, "CREATE INDEX|\\bTOP\\b|FETCH FIRST");
    expect(all, "changes", "create_rows", "CREATE TRANSIENT TABLE \"dw\".\"scdd_rows_fresh\"");
    expect(all, "changes", "create_rows", "AUTOINCREMENT START 1 INCREMENT 1 ORDER");
    expect(all, "changes", "classify",
           "EQUAL_NULL(COLLATE(d.\"city\", 'utf8'), COLLATE(s.\"c_city\", 'utf8'))");
    expect(all, "changes", "order_events", "ROW_NUMBER() OVER (ORDER BY k.n, w.happened, ");
    expect(all, "changes", "read_events", "TO_VARCHAR(e.\"c_ratio\", 'S9.9999999999999999EE')");
    expect(all, "snapshot", "insert_versions", "\"dw\".\"numbers\".NEXTVAL");
    expect(all, NULL, "add_state", "WHEN NOT MATCHED THEN INSERT");
    expect(all, NULL, "lock_row", "SET locks = locks + 1");
}

/* The names that a statement's first brackets list or define. */
static GStrv columns_in(const char *sql)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_autoptr(GRegex) name = g_regex_new("[(,]\\s*([a-z_]+)(?=[ ,)])", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *end = strstr(sql, "\nSELECT") ? strstr(sql, "\nSELECT") : strchr(sql, ';');
    for (g_regex_match_full(name, sql, end - sql, 0, 0, &match, NULL); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        if (!g_str_equal(word, "n"))
            g_strv_builder_add(names, word);
    }
    return g_strv_builder_end(names);
}

/* A copy of a plain statement must follow when that one gains a column. */
static void copied_statements_keep_their_columns(G_GNUC_UNUSED void **state)
{
    static const char *const copies[][2] = {{"snowflake", "create_runs"},
                                            {"snowflake", "order_events"},
                                            {"snowflake", "copy_versions"},
                                            {"sqlserver", "create_rejected"}};
    g_autoptr(Dialect) plain = dialect_load("ansi", NULL, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(copies); i++) {
        g_autoptr(Dialect) dialect = dialect_load(copies[i][0], NULL, NULL);
        g_auto(GStrv) wanted = columns_in(strstr(dialect_statement(plain, copies[i][1]), "} ("));
        g_auto(GStrv) found = columns_in(strstr(dialect_statement(dialect, copies[i][1]), "} ("));
        g_autofree char *joined = g_strjoinv("|", wanted);
        assert_true(g_strv_length(wanted) >= 3);
        assert_list(found, joined);
    }
}

/* scdd's own columns and aliases are in lower case and never quoted, while keywords are in capitals. These
   are the reserved words of the three engines that could pass for a name. */
static void no_own_name_is_a_reserved_word(G_GNUC_UNUSED void **state)
{
    const char *reserved =
        "'[^']*'(*SKIP)(*FAIL)|(?<![\\w\"'\\[#@])(access|account|all|any|audit|backup|break|case|check|close|"
        "cluster|column|comment|"
        "connection|current|cursor|database|default|end|escape|exit|external|file|full|function|group|"
        "identity|increment|index|initial|issue|key|left|level|lock|merge|mode|number|offline|online|open|"
        "option|order|percent|plan|primary|prior|public|qualify|raw|read|rename|resource|restore|return|"
        "right|row|rowcount|rowid|rownum|rows|rule|sample|save|schema|session|set|share|size|start|"
        "statistics|successful|table|top|trigger|uid|unique|user|values|view)(?![\\w\"'\\]])";
    for (const char *const *name = unrun; *name; name++) {
        g_autoptr(GPtrArray) all = render_dialect(*name);
        forbid(all, NULL, reserved);
    }
}

static int print_statements(const char *dialect)
{
    void *scratch = NULL;
    if (enter_scratch(&scratch) != 0)
        return 1;
    g_autoptr(GPtrArray) all = render_dialect(dialect);
    for (guint i = 0; i < all->len; i++) {
        const Rendered *rendered = all->pdata[i];
        json_auto_t *line =
            json_pack("{s:s, s:s, s:s}", "job", rendered->job, "name", rendered->name, "sql", rendered->sql);
        json_dumpf(line, stdout, 0);
        putchar('\n');
    }
    return leave_scratch(&scratch);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_dialect_renders_every_statement),
        cmocka_unit_test(a_zones_changes_are_searched_with_one_reading_of_the_time),
        cmocka_unit_test(unrun_dialects_say_so_and_inherit_no_guess),
        cmocka_unit_test(sql_server),
        cmocka_unit_test(oracle),
        cmocka_unit_test(snowflake),
        cmocka_unit_test(copied_statements_keep_their_columns),
        cmocka_unit_test(no_own_name_is_a_reserved_word),
    };
    return argc > 1 ? print_statements(argv[1]) : cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
