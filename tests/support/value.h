/* One spelling for a value, whichever engine or file it came from. link.h describes it. */
#pragma once

#include <glib.h>

char *value_canonical(const char *text);
char *value_from_bytes(const char *bytes, size_t length);

/* Whether the value is in the text: in any letter case, as it is, escaped as in JSON, or in hexadecimal. */
gboolean text_holds_in_any_spelling(const char *text, const char *value);

/* An empty array for rows, each a GStrv. */
GPtrArray *rows_new(void);

/* "1|a\n2|~". With `sorted`, in an order that does not depend on the engine. */
char *rows_text(const GPtrArray *rows, gboolean sorted);
