#pragma once

#include <jansson.h>

/* Any value on one line. A number has 15 digits at most, as 0.1 should, unless one needs 17 to stay itself.
 */
char *json_text(const json_t *value);
