#pragma once

#include <jansson.h>

/* Any value on one line. Numbers have 15 digits, as 0.1 should, unless one needs 17 to stay itself. */
char *json_text(const json_t *value);
