/* What a client asks on the control socket: one line, such as {"command":"trigger","jobs":["a"],"wait":true}.

   The service answers with lines of one member each: "job" (for status), "queued" and "result" (for trigger),
   and last either "done" or "error". */
#pragma once

#include <glib.h>
#include <jansson.h>

enum { LONGEST_REQUEST = 256 * 1024 };

/* "paused" and "resumed" only bring news; the pause itself is in the database. */
typedef enum { REQUEST_STATUS, REQUEST_TRIGGER, REQUEST_PAUSED, REQUEST_RESUMED, REQUEST_KINDS } RequestKind;

typedef struct {
    RequestKind kind;
    GStrv jobs; /* empty for all */
    gboolean wait;
    gboolean force;
} Request;

/* Pure, and safe for any bytes. `request` is to be cleared even after a failure. */
gboolean request_parse(const char *line, size_t length, Request *request, GError **error);

gboolean request_check(const Request *request, GError **error);

json_t *request_to_json(const Request *request);

void request_clear(Request *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)
