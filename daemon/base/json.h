#pragma once

#include <jansson.h>

/* Any value on one line. Numbers have 15 digits, as 0.1 should, unless one needs 17 to stay itself. */
char *json_text(const json_t *value);
/* A string; or for bytes that are no UTF-8, {"hex": "..."}. After UNREADABLE the bytes are in hexadecimal
 * already. */
json_t *bytes_to_json(const char *bytes, size_t length);
