/* The input is a connection string and, after a line break, a password to put into it. */
#include "base/odbc_string.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = input_text(data, size);
    const char *password = strchrnul(text, '\n');
    g_autofree char *string = g_strndup(text, password - text);
    password += *password != '\0';

    g_autofree char *with_password = odbc_string_set(string, "PWD", password);
    g_autofree char *found = odbc_string_get(with_password, "pwd");
    g_assert_cmpstr(found, ==, password);

    g_autofree char *before = odbc_string_get(string, "UID");
    g_autofree char *after = odbc_string_get(with_password, "UID");
    g_assert_cmpstr(before, ==, after);

    g_autofree char *with_another = odbc_string_set(string, "PWD", "another");
    g_autofree char *hidden = odbc_string_hide_passwords(with_password);
    g_autofree char *other_hidden = odbc_string_hide_passwords(with_another);
    g_assert_cmpstr(hidden, ==, other_hidden);
    return 0;
}
