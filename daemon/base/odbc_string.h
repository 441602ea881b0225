/* ODBC connection strings: "KEY=value;KEY={value; with }} inside}". Keys ignore letter case. */
#pragma once

#include <glib.h>

/* The key's first value, without its braces; NULL if the key is absent. */
char *odbc_string_get(const char *string, const char *key);

/* The string with the key's value replaced or appended, in braces only when it needs them. */
char *odbc_string_set(const char *string, const char *key, const char *value);

/* The string with "***" for each password, token or secret. */
char *odbc_string_hide_passwords(const char *string);
