/* Templates, quoting, the reading of types, and a user's own dialect_dir. */
#include "layout/columns.h"
#include "sqlgen/template.h"
#include "sqlgen/writer.h"
#include "unit/job_file.h"

typedef struct {
    Dialect *dialect;
    Writer *writer;
} Speaker;

static Speaker speak(const char *dialect, const char *folder)
{
    g_autoptr(GError) error = NULL;
    Dialect *loaded = dialect_load(dialect, folder, &error);
    if (!loaded)
        fail_msg("%s", error->message);
    return (Speaker){loaded, writer_new(loaded)};
}

static void speaker_clear(Speaker *speaker)
{
    writer_free(speaker->writer);
    dialect_free(speaker->dialect);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Speaker, speaker_clear)

static const char *look_up(const char *name, G_GNUC_UNUSED gpointer data)
{
    return g_str_equal(name, "a") ? "{b}" : NULL;
}

static void templates_substitute_once(G_GNUC_UNUSED void **state)
{
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    assert_true(template_fill(out, "{a} {{a} {fn NOW()} {} {A} {a", look_up, NULL, NULL));
    assert_string_equal(out->str, "{b} {a} {fn NOW()} {} {A} {a");
    assert_false(template_fill(out, "{b}", look_up, NULL, &error));
    assert_contains(error->message, "there is no placeholder {b}");
}

static void files_split_at_the_ends_of_lines(G_GNUC_UNUSED void **state)
{
    g_autofree char *comment = NULL;
    g_auto(GStrv) parts = template_split("-- it's; one\r\nA; B\r\n  -- two\nC; \r\n\nD;;\nE", &comment);
    assert_list(parts, "A; B\nC|D;|E");
    assert_string_equal(comment, "-- it's; one\n-- two\n");
}

static void comments_go_and_literals_stay(G_GNUC_UNUSED void **state)
{
    assert_text_taken(sql_without_comments("a/* ? */b -- it's\n'--' \"/*\" [--] /* open"),
                      "a b  '--' \"/*\" [--]  ");
}

static void names_and_texts_stay_text(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *dialect, *name, *text, *with_backslash;
    } cases[] = {
        {"postgres", "\"a\"\"`]{b}\"", "'it''s {b}'", "convert_from('\\x5c27'::bytea, 'UTF8')"},
        {"mariadb", "`a\"``]{b}`", "'it''s {b}'", "_utf8mb4 X'5c27'"},
        {"sqlserver", "[a\"`]]{b}]", "N'it''s {b}'", "N'\\' + CAST(N'' AS nvarchar(max)) + N''''"},
        {"oracle", "\"a\"\"`]{b}\"", "'it''s {b}'", "'\\'''"},
        {"snowflake", "\"a\"\"`]{b}\"", "'it''s {b}'", "HEX_DECODE_STRING('5c27')"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Speaker) speaker = speak(cases[i].dialect, NULL);
        assert_string_equal(sql_name(speaker.writer, "a\"`]{b}"), cases[i].name);
        assert_string_equal(sql_text(speaker.writer, "it's {b}"), cases[i].text);
        assert_string_equal(sql_text(speaker.writer, "\\'"), cases[i].with_backslash);
        assert_string_equal(sql_text(speaker.writer, NULL), "NULL");
    }
}

static void a_long_text_is_cut_between_characters(G_GNUC_UNUSED void **state)
{
    write_file("short/dialect.ini", "[facts]\nlongest_literal = 4\n");
    g_auto(Speaker) speaker = speak("oracle", "short");
    assert_string_equal(sql_text(speaker.writer, "abcd"), "'abcd'");
    assert_string_equal(sql_text(speaker.writer, "abcé'xyz"),
                        "TO_CLOB('abc') || TO_CLOB('é''x') || TO_CLOB('yz')");
}

static void types_are_read(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][3] = {
        {"postgres", "character varying(12)", "text 12 0"},
        {"postgres", "timestamp(3) with time zone", "zoned 0 3"},
        {"postgres", "timestamp without time zone", "timestamp 0 6"},
        {"postgres", "integer[]", "other 0 0"},
        {"mariadb", "tinytext", "text 255 0 bytes"},
        {"mariadb", "decimal(9,2) unsigned", "decimal 0 2"},
        {"sqlite", "VARCHAR(5)", "text 0 0"},
        {"sqlserver", "nvarchar(max)", "text 0 0"},
        {"sqlserver", "money", "decimal 0 4"},
        {"sqlserver", "datetime", "timestamp 0 2"},
        {"sqlserver", "datetimeoffset(7)", "zoned 0 7"},
        {"sqlserver", "timestamp", "binary 8 0 bytes"},
        {"oracle", "VARCHAR2(40 BYTE)", "text 40 0 bytes"},
        {"oracle", "VARCHAR(40 CHAR)", "text 40 0"},
        {"oracle", "DATE", "timestamp 0 0"},
        {"oracle", "TIMESTAMP(6) WITH LOCAL TIME ZONE", "zoned 0 6"},
        {"oracle", "CLOB", "other 0 0"},
        {"snowflake", "NUMBER(12,2)", "decimal 0 2"},
        {"snowflake", "TIMESTAMP_LTZ(9)", "zoned 0 9"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Speaker) speaker = speak(cases[i][0], NULL);
        Column column = {.type = (char *)cases[i][1]};
        dialect_read_type(speaker.dialect, &column);
        assert_text_taken(g_strdup_printf("%s %d %d%s", kind_name(column.kind), (int)column.length,
                                          column.digits, column.length_in_bytes ? " bytes" : ""),
                          cases[i][2]);
    }
}

static void engines_are_recognised(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][3] = {
        {"products", "Microsoft SQL Server 16.00.4135", "sqlserver"},
        {"products", "Oracle 19.00.0000", "oracle"},
        {"products", "Snowflake 9.1.0", "snowflake"},
        {"products", "MySQL 5.5.5-10.11.6-MariaDB", "mariadb"},
        {"products", "Firebird 4.0", "ansi"},
        {"drivers", "ODBC Driver 18 for SQL Server libmsodbcsql-18.3.so.2.1", "sqlserver"},
        {"drivers", "libsqora.so.19.1 .", "oracle"},
        {"drivers", "SnowflakeDSIIDriver libSnowflake.so", "snowflake"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_text_taken(dialect_recognise(cases[i][0], cases[i][1]), cases[i][2]);
}

static void a_folder_overrides_only_what_it_has(G_GNUC_UNUSED void **state)
{
    write_file("own/clear.sql", "\xEF\xBB\xBF-- Faster.\r\nTRUNCATE {table} {manner};\r\n");
    write_file("own/lock.sql", "-- There is none.\n");
    write_file("own/notes.txt", "Not read.");
    write_file("own/dialect.ini",
               "[facts]\r\nrows_in_values = 5\r\n[pieces]\r\nmanner = IMMEDIATE\r\nlength = LEN({1})\r\n"
               "[types]\r\ncitext = text\r\n");
    g_auto(Speaker) speaker = speak("Postgres", "own");
    g_autoptr(Statement) clear = sql_statement(speaker.writer, "clear", "table", "t");
    assert_list(clear->parts, "TRUNCATE t IMMEDIATE");
    assert_false(sql_has(speaker.writer, "lock"));
    assert_true(sql_has(speaker.writer, "commit"));
    assert_string_equal(sql_piece(speaker.writer, "length", "x"), "LEN(x)");
    assert_string_equal(sql_piece(speaker.writer, "as_text", "x"), "CAST(x AS text)");
    assert_string_equal(dialect_fact(speaker.dialect, "rows_in_values"), "5");
    Column column = {.type = "citext"};
    dialect_read_type(speaker.dialect, &column);
    assert_int_equal(column.kind, KIND_TEXT);
}

static void a_users_comparison_of_text_is_kept(G_GNUC_UNUSED void **state)
{
    write_file("loose/dialect.ini", "[pieces]\nsame_text = {1} <=> {2}\n");
    g_auto(Speaker) usual = speak("mariadb", NULL);
    g_auto(Speaker) loose = speak("mariadb", "loose");
    const Column column = {.kind = KIND_TEXT, .collation = "utf8mb4_general_ci"};
    assert_contains(same_as_stored(usual.writer, &column, "a", "b"), "a COLLATE utf8mb4_nopad_bin");
    assert_string_equal(same_as_stored(loose.writer, &column, "a", "b"), "a <=> b");
}

static void expect_refusal(const char *dialect, const char *folder, const char *says)
{
    g_autoptr(GError) error = NULL;
    assert_null(dialect_load(dialect, folder, &error));
    assert_int_equal(error_exit_status(error), ERROR_WRONG);
    assert_contains(error->message, says);
}

static void a_wrong_folder_is_refused(G_GNUC_UNUSED void **state)
{
    write_file("misspelt/claer.sql", "DELETE FROM {table};");
    write_file("garbled/dialect.ini", "length = LEN({1})\n");
    expect_refusal("db2", NULL, "there is no dialect \"db2\"");
    expect_refusal("ansi", "absent", "dialect_dir: ");
    expect_refusal("ansi", "misspelt", "misspelt/claer.sql overrides nothing");
    expect_refusal("ansi", "garbled", "garbled/dialect.ini: ");
}

static void expect_fault(const char *statement, const char *says)
{
    g_auto(Speaker) speaker = speak("ansi", "faulty");
    g_autoptr(Statement) filled = sql_statement(speaker.writer, statement, "table", "t");
    assert_non_null(filled->fault);
    assert_contains(filled->fault->message, says);
}

static void a_faulty_template_names_itself(G_GNUC_UNUSED void **state)
{
    write_file("faulty/clear.sql", "DELETE FROM {tabel};");
    write_file("faulty/count_rows.sql", "SELECT {counted} FROM {table};");
    write_file("faulty/row_numbers.sql", "SELECT {circle} FROM {table};");
    write_file("faulty/dialect.ini", "[pieces]\ncounted = COUNT({what})\ncircle = ({circle})\n");
    expect_fault("clear", "clear.sql: there is no placeholder {tabel}");
    expect_fault("count_rows", "piece counted: there is no placeholder {what}");
    expect_fault("row_numbers", "piece circle: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(templates_substitute_once),
        cmocka_unit_test(files_split_at_the_ends_of_lines),
        cmocka_unit_test(comments_go_and_literals_stay),
        cmocka_unit_test(names_and_texts_stay_text),
        cmocka_unit_test(a_long_text_is_cut_between_characters),
        cmocka_unit_test(types_are_read),
        cmocka_unit_test(engines_are_recognised),
        cmocka_unit_test(a_folder_overrides_only_what_it_has),
        cmocka_unit_test(a_users_comparison_of_text_is_kept),
        cmocka_unit_test(a_wrong_folder_is_refused),
        cmocka_unit_test(a_faulty_template_names_itself),
    };
    return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
