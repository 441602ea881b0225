#include "base/odbc_string.h"
#include "unit.h"

static void values_are_found_and_unbraced(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"a=1;KEY=2", "2"},    {" key = 2 ;key=3", "2"},
        {"key=", ""},          {"key= { a;b}}c=};d=1", " a;b}c="},
        {"key={open", "open"}, {"a={;key=1};mykey=2;key", "(null)"},
        {"", "(null)"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_text_taken(odbc_string_get(cases[i][0], "Key"), cases[i][1]);
}

static void values_are_set_in_braces_only_when_needed(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][4] = {
        {"", "A", "1", "A=1"},
        {"B=2", "A", "", "B=2;A="},
        {"B=2;", "A", "/my {dir}/c++", "B=2;A=/my {dir}/c++"},
        {"a={x;y};B=2;A=z", "A", "1", "a=1;B=2;A=1"},
        {"B=2", "A", "x;y}", "B=2;A={x;y}}}"},
        {"B=2", "A", " x", "B=2;A={ x}"},
        {"B=2", "A", "{x", "B=2;A={{x}"},
        {"B=2", "PWD", "a+b", "B=2;PWD={a+b}"},
        {"B={open", "A", "1", "B={open};A=1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *string = odbc_string_set(cases[i][0], cases[i][1], cases[i][2]);
        assert_string_equal(string, cases[i][3]);
        assert_text_taken(odbc_string_get(string, cases[i][1]), cases[i][2]);
    }
}

static void passwords_are_hidden(void **state G_GNUC_UNUSED)
{
    static const char *const cases[][2] = {
        {"DSN=passwords;UID=me", "DSN=passwords;UID=me"},
        {"pwd={a;b}}=};UID=me;", "pwd=***;UID=me;"},
        {"Password=a;b;UID=me", "Password=***;***;UID=me"},
        {"TOKEN=a;PRIV_KEY_FILE_PWD=b;ClientSecret={c", "TOKEN=***;PRIV_KEY_FILE_PWD=***;ClientSecret=***"},
        {"pqopt={sslmode=require password=a}", "pqopt=***"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_text_taken(odbc_string_hide_passwords(cases[i][0]), cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_found_and_unbraced),
        cmocka_unit_test(values_are_set_in_braces_only_when_needed),
        cmocka_unit_test(passwords_are_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
